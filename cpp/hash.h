// The perfect hash from a board to its entry in a sector file.
#pragma once

#include "api.h"
#include "bits.h"
#include "symmetry.h"

namespace malom {

// Up to this many stones, `class_lookup` holds the placement of every mover's mask (540 KB for
// six). Beyond it that would take up to 11 MB, so it only marks the representatives.
constexpr uint32_t kMaxStonesWithFullLookup = 6;

// A mask is ranked in two halves. The table buffer starts with the ranks of all low halves, and
// then those of the mover's high halves.
constexpr uint32_t kHalf = 12;
constexpr uint32_t kHalfMasks = 1U << kHalf;

// Stands for the entry of a board that is not in the sector.
constexpr uint32_t kNoEntry = UINT32_MAX;

size_t table_words(uint32_t mover_stones);
malom_status build_tables(uint32_t mover_stones, uint32_t* tables, size_t words);
malom_status make_index(const uint32_t* tables, size_t words, uint32_t mover_stones,
                        uint32_t opponent_stones, bool tuned, malom_index& index);

// The board that has number `entry`, which is below `index.entries`.
malom_board board_at(const malom_index& index, uint32_t entry);

// The place of `mask` among the masks with as many stones. The tables also count the stones in
// their top byte, so a mask with too many or too few gets a rank beyond every limit.
MALOM_INLINE uint32_t rank(const malom_index& index, const uint32_t* high_ranks, uint32_t mask) {
    return index.tables[mask % kHalfMasks] + high_ranks[mask / kHalfMasks];
}

MALOM_INLINE uint32_t mover_rank(const malom_index& index, uint32_t mask) {
    return rank(index, index.tables + kHalfMasks, mask);
}

// A mover's class, and two operations, often the same, that take its mask to the representative.
class Placement {
public:
    explicit Placement(uint32_t bits) : bits_(bits) {}
    Placement(uint32_t mover_class, uint32_t first, uint32_t second)
        : bits_(mover_class << 8 | second << 4 | first) {}

    uint32_t bits() const { return bits_; }
    uint32_t mover_class() const { return bits_ >> 8; }
    uint32_t first() const { return bits_ & 15; }
    uint32_t second() const { return bits_ >> 4 & 15; }

    // The smaller of the two images is nearly always the one that holds the value. That spares
    // one 3v3 probe in eight a redirect, which no branch predictor can foresee.
    MALOM_INLINE uint32_t orient(uint32_t opponent) const {
        return smaller(transform(first(), opponent), transform(second(), opponent));
    }

private:
    uint32_t bits_;
};

// For more than kMaxStonesWithFullLookup stones. `mover` must have the sector's number of them.
Placement place_by_search(const malom_index& index, uint32_t mover);
MALOM_AVX2 Placement place_by_avx2_search(const malom_index& index, uint32_t mover);

MALOM_INLINE bool is_board(malom_board board) {
    return (((board.mover | board.opponent) >> kSquares) | (board.mover & board.opponent)) == 0;
}

// The index, with the choices that depend on the processor and the sector made at compile time.
template <bool kTuned, bool kFullLookup>
struct Hash {
    // `mover` must be within the board. Returns false if it has the wrong number of stones.
    static MALOM_INLINE bool place(const malom_index& index, uint32_t mover, Placement& placement) {
        const uint32_t place = mover_rank(index, mover);
        if (MALOM_UNLIKELY(place >= index.mover_masks)) {
            return false;
        }
        if constexpr (kFullLookup) {
            placement = Placement(index.class_lookup[place]);
        } else {
            placement = kTuned ? place_by_avx2_search(index, mover) : place_by_search(index, mover);
        }
        return true;
    }

    // Deletes the representative's squares from a mask that is on its empty ones.
    static MALOM_INLINE uint32_t squeeze(const malom_index& index, uint32_t mover_class,
                                         uint32_t opponent) {
        const uint32_t holes = index.representatives[mover_class];
        return kTuned ? squeeze_pext(opponent, holes, index.mover_stones)
                      : squeeze_portable(opponent, holes, index.mover_stones);
    }

    // The entry of a representative against `opponent`, which must be on its empty squares.
    // Returns false if the opponent has the wrong number of stones.
    static MALOM_INLINE bool entry(const malom_index& index, uint32_t mover_class,
                                   uint32_t opponent, uint32_t& number) {
        return entry_of_squeezed(index, mover_class, squeeze(index, mover_class, opponent), number);
    }

    static MALOM_INLINE bool entry_of_squeezed(const malom_index& index, uint32_t mover_class,
                                               uint32_t squeezed, uint32_t& number) {
        const uint32_t place = rank(index, index.opponent_high_ranks, squeezed);
        if (MALOM_UNLIKELY(place >= index.boards_per_class)) {
            return false;
        }
        number = mover_class * index.boards_per_class + place;
        return true;
    }

    // The entry to read first for any two masks, if they are a board of the sector. It may hold a
    // redirect.
    static MALOM_INLINE bool first_entry(const malom_index& index, malom_board board,
                                         uint32_t& number) {
        Placement placement(0);
        return !MALOM_UNLIKELY(!is_board(board)) && place(index, board.mover, placement) &&
               entry(index, placement.mover_class(), placement.orient(board.opponent), number);
    }
};

// Calls `use` with the Hash that suits `index`.
template <class Use>
MALOM_INLINE auto with_hash(const malom_index& index, Use use) {
    if (index.mover_stones <= kMaxStonesWithFullLookup) {
        return index.tuned ? use(Hash<true, true>{}) : use(Hash<false, true>{});
    }
    return index.tuned ? use(Hash<true, false>{}) : use(Hash<false, false>{});
}

// Where the value of `board` is stored. Its entry is kNoEntry if the board is not in the sector.
malom_location locate(const malom_index& index, malom_board board);

}  // namespace malom
