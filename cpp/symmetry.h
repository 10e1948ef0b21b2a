// The 16 symmetries of the board.
#pragma once

#include "api.h"
#include "bits.h"

namespace malom {

constexpr uint32_t kSquares = 24;
constexpr uint32_t kIdentity = 15;

// The image of every pattern of every ring. The operation is the last subscript, so that the
// patterns of few stones, which are the common ones, share few cache lines.
struct RingImages {
    static constexpr size_t kRing = size_t{256} * MALOM_SYMMETRIES;
    alignas(64) uint32_t of[3 * kRing];
};

extern const RingImages kRingImages;

MALOM_INLINE uint32_t transform(uint32_t operation, uint32_t mask) {
    // Each ring's pattern is shifted straight to the start of its row.
    constexpr size_t kRow = size_t{0xff} * MALOM_SYMMETRIES;
    const uint32_t* column = kRingImages.of + operation;
    return column[size_t{mask} << 4 & kRow] | (column + RingImages::kRing)[mask >> 4 & kRow] |
           (column + 2 * RingImages::kRing)[mask >> 12 & kRow];
}

struct Image {
    uint32_t mask;
    uint32_t operation;
};

// The smallest image of `mask`. A mask that is already smallest gets the identity.
MALOM_INLINE Image smallest_image(uint32_t mask) {
    // The operation rides in the low bits, so that the loop is a plain minimum and vectorises.
    int32_t best = INT32_MAX;
    for (uint32_t operation = 0; operation < MALOM_SYMMETRIES; ++operation) {
        const auto tagged =
            static_cast<int32_t>(transform(operation, mask) << 4 | (kIdentity - operation));
        best = tagged < best ? tagged : best;
    }
    const auto tagged = static_cast<uint32_t>(best);
    return {tagged >> 4, kIdentity - (tagged & 15)};
}

// Whether any symmetry but the identity leaves `mask` as it is. For most masks none does.
bool is_symmetric(uint32_t mask);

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
