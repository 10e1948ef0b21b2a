#include "hash.h"

namespace malom {
namespace {

constexpr uint32_t kMaxStones = 12;
constexpr uint32_t kOneStone = 1U << 24;

// These size the buffers. `build_tables` fails unless it finds exactly as many.
constexpr uint32_t kClasses[kMaxStones + 1] = {1,     4,     30,    158,    757,    2830,  8774,
                                               22188, 46879, 82880, 124124, 157668, 170854};

struct Binomials {
    uint32_t of[kSquares + 1][kSquares + 1];
};

constexpr Binomials make_binomials() {
    Binomials table{};
    for (uint32_t n = 0; n <= kSquares; ++n) {
        table.of[0][n] = 1;
        for (uint32_t k = 1; k <= n; ++k) {
            table.of[k][n] = table.of[k - 1][n - 1] + table.of[k][n - 1];
        }
    }
    return table;
}

constexpr Binomials kBinomials = make_binomials();

uint32_t choose(uint32_t n, uint32_t k) { return kBinomials.of[k][n]; }

// Where each table starts in the buffer. The low ranks come first.
struct Layout {
    size_t mover_high_ranks;
    size_t opponent_high_ranks;
    // There is one such table for each count of stones, as long as a squeezed mask needs.
    size_t opponent_stride;
    size_t representatives;
    size_t class_lookup;
    size_t end;
};

Layout layout_for(uint32_t mover_stones) {
    const size_t masks = choose(kSquares, mover_stones);
    Layout layout{};
    layout.mover_high_ranks = kHalfMasks;
    layout.opponent_high_ranks = layout.mover_high_ranks + kHalfMasks;
    layout.opponent_stride = kHalfMasks >> mover_stones;
    layout.representatives = layout.opponent_high_ranks + (kMaxStones + 1) * layout.opponent_stride;
    layout.class_lookup = layout.representatives + kClasses[mover_stones];
    layout.end = layout.class_lookup +
                 (mover_stones <= kMaxStonesWithFullLookup ? masks : 2 * (masks / 32 + 1));
    return layout;
}

// The rank of a mask is the sum of C(square, n) over its stones, the lowest having n = 1.
void fill_low_ranks(uint32_t* ranks) {
    ranks[0] = 0;
    for (uint32_t square = 0; square < kHalf; ++square) {
        for (uint32_t lower = 0; lower < 1U << square; ++lower) {
            ranks[1U << square | lower] =
                ranks[lower] + kOneStone + choose(square, count_ones(lower) + 1);
        }
    }
}

// The highest stone has n = `stones`, so the high half can be ranked without the low one.
void fill_high_ranks(uint32_t* ranks, uint32_t width, uint32_t stones) {
    ranks[0] = 0U - stones * kOneStone;
    for (uint32_t bit = width; bit-- > 0;) {
        for (uint32_t higher = 0; higher < 1U << width; higher += 2U << bit) {
            const uint32_t above = count_ones(higher);
            ranks[higher | 1U << bit] = ranks[higher] + kOneStone +
                                        (above < stones ? choose(kHalf + bit, stones - above) : 0);
        }
    }
}

// Lists the representatives in ascending order, and returns whether their number is right.
bool fill_representatives(uint32_t* representatives, uint32_t stones) {
    uint32_t found = 0;
    for (uint32_t upper = 0; upper < 1U << 16; ++upper) {
        const uint32_t inner_ring = upper >> 8;
        // Turning the inner ring alone already shows that most masks have a smaller image.
        if ((upper & 0xff) == 0 && smallest_image(inner_ring).mask != inner_ring) {
            upper += 0xff;
            continue;
        }
        const uint32_t placed = count_ones(upper);
        for (uint32_t outer_ring = 0; placed <= stones && outer_ring < 256; ++outer_ring) {
            const uint32_t mask = upper << 8 | outer_ring;
            if (placed + count_ones(outer_ring) == stones && smallest_image(mask).mask == mask) {
                if (found == kClasses[stones]) {
                    return false;
                }
                representatives[found++] = mask;
            }
        }
    }
    return found == kClasses[stones];
}

void fill_full_lookup(const malom_index& index, uint32_t* lookup) {
    for (uint32_t mover_class = 0; mover_class < index.classes; ++mover_class) {
        uint32_t* cells[MALOM_SYMMETRIES];
        for (uint32_t operation = 0; operation < MALOM_SYMMETRIES; ++operation) {
            const uint32_t mask = transform(operation, index.representatives[mover_class]);
            cells[operation] = lookup + mover_rank(index, mask);
            *cells[operation] = inverse(operation);
        }
        // Each cell now holds the last operation that reaches it. Going back adds the first.
        for (uint32_t operation = MALOM_SYMMETRIES; operation-- > 0;) {
            const uint32_t last = Placement(*cells[operation]).first();
            *cells[operation] = Placement(mover_class, last, inverse(operation)).bits();
        }
    }
}

// Two words for every 32 ranks: a bit for each representative, and the number of earlier ones.
void fill_marks(const malom_index& index, uint32_t* marks) {
    uint32_t next = 0;
    for (size_t block = 0; block <= index.mover_masks / 32; ++block) {
        marks[2 * block] = 0;
        marks[2 * block + 1] = next;
        for (; next < index.classes; ++next) {
            const uint32_t place = mover_rank(index, index.representatives[next]);
            if (place / 32 != block) {
                break;
            }
            marks[2 * block] |= 1U << (place % 32);
        }
    }
}

MALOM_INLINE Placement search(const malom_index& index, uint32_t mover) {
    const Image image = smallest_image(mover);
    const uint32_t place = mover_rank(index, image.mask);
    const uint32_t* block = index.class_lookup + size_t{2} * (place / 32);
    const uint32_t mover_class = block[1] + count_ones(block[0] & ((1U << (place % 32)) - 1));
    return {mover_class, image.operation, image.operation};
}

}  // namespace

size_t table_words(uint32_t mover_stones) {
    return mover_stones <= kMaxStones ? layout_for(mover_stones).end : 0;
}

malom_status make_index(const uint32_t* tables, size_t words, uint32_t mover_stones,
                        uint32_t opponent_stones, bool tuned, malom_index& index) {
    if (mover_stones > kMaxStones || opponent_stones > kMaxStones ||
        words != table_words(mover_stones)) {
        return malom_status::BadArgument;
    }
    const Layout layout = layout_for(mover_stones);
    index.tables = tables;
    index.opponent_high_ranks =
        tables + layout.opponent_high_ranks + opponent_stones * layout.opponent_stride;
    index.representatives = tables + layout.representatives;
    index.class_lookup = tables + layout.class_lookup;
    index.mover_masks = choose(kSquares, mover_stones);
    index.classes = kClasses[mover_stones];
    index.boards_per_class = choose(kSquares - mover_stones, opponent_stones);
    index.entries = index.classes * index.boards_per_class;
    index.mover_stones = static_cast<uint8_t>(mover_stones);
    index.opponent_stones = static_cast<uint8_t>(opponent_stones);
    index.tuned = tuned;
    return malom_status::Ok;
}

malom_status build_tables(uint32_t mover_stones, uint32_t* tables, size_t words) {
    malom_index index{};
    if (make_index(tables, words, mover_stones, 0, false, index) != malom_status::Ok) {
        return malom_status::BadArgument;
    }
    const Layout layout = layout_for(mover_stones);
    fill_low_ranks(tables);
    fill_high_ranks(tables + layout.mover_high_ranks, kHalf, mover_stones);
    for (uint32_t stones = 0; stones <= kMaxStones; ++stones) {
        fill_high_ranks(tables + layout.opponent_high_ranks + stones * layout.opponent_stride,
                        kHalf - mover_stones, stones);
    }
    if (!fill_representatives(tables + layout.representatives, mover_stones)) {
        return malom_status::BadArgument;
    }
    if (mover_stones <= kMaxStonesWithFullLookup) {
        fill_full_lookup(index, tables + layout.class_lookup);
    } else {
        fill_marks(index, tables + layout.class_lookup);
    }
    return malom_status::Ok;
}

Placement place_by_search(const malom_index& index, uint32_t mover) { return search(index, mover); }

// The same code, with eight images in a register.
MALOM_AVX2 Placement place_by_avx2_search(const malom_index& index, uint32_t mover) {
    return search(index, mover);
}

malom_location locate(const malom_index& index, malom_board board) {
    if (!is_board(board)) {
        return {kNoEntry, 0};
    }
    const CanonicalBoard smallest =
        is_symmetric(board.mover) ? canonical(board) : CanonicalBoard{board, kIdentity, 1};
    uint32_t entry = kNoEntry;
    with_hash(index, [&](auto hash) { hash.first_entry(index, smallest.board, entry); });
    return {entry, smallest.symmetries};
}

malom_board board_at(const malom_index& index, uint32_t entry) {
    malom_board board{index.representatives[entry / index.boards_per_class], 0};
    uint32_t place = entry % index.boards_per_class;
    // Each stone, from the highest down, is on the last free square whose binomial still fits.
    // Counting those that fit has no branch to mispredict, and vectorises.
    uint32_t squeezed = 0;
    for (uint32_t stone = index.opponent_stones; stone != 0; --stone) {
        uint32_t fitting = 0;
        MALOM_NO_UNROLL
        for (uint32_t square = 0; square < kSquares; ++square) {
            fitting += static_cast<int32_t>(choose(square, stone)) <= static_cast<int32_t>(place)
                           ? 1U
                           : 0U;
        }
        const uint32_t square = fitting - 1;
        place -= choose(square, stone);
        squeezed |= 1U << square;
    }
    board.opponent = spread(squeezed, board.mover);
    return board;
}

}  // namespace malom
