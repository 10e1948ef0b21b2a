#include "symmetry.h"

namespace malom {
namespace {

constexpr uint32_t image_of_square(uint32_t operation, uint32_t square) {
    // A point p of a ring goes to (factor * p + shift) mod 8, where 7 stands for -1.
    constexpr uint32_t kFactor[8] = {1, 1, 1, 7, 7, 7, 7, 1};
    constexpr uint32_t kShift[8] = {2, 4, 6, 4, 0, 2, 6, 0};
    const bool swaps_rings = operation >= 7 && operation != kIdentity;
    const uint32_t ring = swaps_rings ? 2 - square / 8 : square / 8;
    return 8 * ring + (kFactor[operation % 8] * square + kShift[operation % 8]) % 8;
}

constexpr RingImages make_ring_images() {
    RingImages images{};
    for (uint32_t operation = 0; operation < MALOM_SYMMETRIES; ++operation) {
        for (uint32_t square = 0; square < kSquares; ++square) {
            uint32_t* column = images.of + square / 8 * RingImages::kRing + operation;
            const uint32_t stone = 1U << (square % 8);
            const uint32_t image = 1U << image_of_square(operation, square);
            for (uint32_t lower = 0; lower < stone; ++lower) {
                column[size_t{stone | lower} * MALOM_SYMMETRIES] =
                    column[size_t{lower} * MALOM_SYMMETRIES] | image;
            }
        }
    }
    return images;
}

}  // namespace

constexpr RingImages kRingImages = make_ring_images();

bool is_symmetric(uint32_t mask) {
    uint32_t fixing = 0;
    // Left as a loop, this vectorises.
    MALOM_NO_UNROLL
    for (uint32_t operation = 0; operation < MALOM_SYMMETRIES; ++operation) {
        fixing += transform(operation, mask) == mask ? 1U : 0U;
    }
    return fixing > 1;
}

uint32_t inverse(uint32_t operation) {
    // The two quarter turns, 0 and 2 or 8 and 10, undo each other. The rest undo themselves.
    return (operation & 5) == 0 ? operation ^ 2 : operation;
}

CanonicalBoard canonical(malom_board board) {
    CanonicalBoard best{{UINT32_MAX, UINT32_MAX}, 0, 0};
    const uint32_t representative = smallest_image(board.mover).mask;
    for (uint32_t operation = 0; operation < MALOM_SYMMETRIES; ++operation) {
        if (transform(operation, board.mover) != representative) {
            continue;
        }
        const uint32_t opponent = transform(operation, board.opponent);
        if (opponent < best.board.opponent) {
            best = {{representative, opponent}, operation, 1};
        } else if (opponent == best.board.opponent) {
            ++best.symmetries;
        }
    }
    return best;
}

}  // namespace malom
