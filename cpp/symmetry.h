// The 16 symmetries of the board.
#pragma once

#include "api.h"

namespace malom {

constexpr uint32_t kSquares = 24;
constexpr uint32_t kIdentity = 15;

// The image of every pattern of every ring. The operation is the last subscript, so that the
// patterns of few stones, which are the common ones, share few cache lines.
struct RingImages {
    alignas(64) uint32_t of[3][256][MALOM_SYMMETRIES];
};

extern const RingImages kRingImages;

inline uint32_t transform(uint32_t operation, uint32_t mask) {
    return kRingImages.of[0][mask & 0xff][operation] |
           kRingImages.of[1][(mask >> 8) & 0xff][operation] |
           kRingImages.of[2][(mask >> 16) & 0xff][operation];
}

struct Image {
    uint32_t mask;
    uint32_t operation;
};

// The smallest image of `mask`. A mask that is already smallest gets the identity.
Image smallest_image(uint32_t mask);

// The operation that undoes `operation`.
uint32_t inverse(uint32_t operation);

struct CanonicalBoard {
    malom_board board;
    // The lowest operation that gives `board`, and how many do.
    uint32_t operation;
    uint32_t symmetries;
};

// The image with the smallest mover's mask, and among those the smallest opponent's mask.
CanonicalBoard canonical(malom_board board);

}  // namespace malom
