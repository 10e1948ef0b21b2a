// The perfect hash from a board to its entry in a sector file.
#pragma once

#include "api.h"
#include "bits.h"
#include "symmetry.h"

namespace malom {

// Up to this many stones, `class_lookup` holds the class and operation of every mover's mask
// (540 KB for six). Beyond it that would take up to 11 MB, so it only marks the representatives.
constexpr uint32_t kMaxStonesWithFullLookup = 6;

// Larger than any rank, class or entry, and small enough to add to one.
constexpr uint32_t kNone = 1U << 30;

size_t table_words(uint32_t mover_stones);
malom_status build_tables(uint32_t mover_stones, uint32_t* tables, size_t words);
malom_status make_index(const uint32_t* tables, size_t words, uint32_t mover_stones,
                        uint32_t opponent_stones, bool use_pext, malom_index& index);

// The board that has number `entry`, which is below `index.entries`.
malom_board board_at(const malom_index& index, uint32_t entry);

// The place of `mask` among the masks with as many stones, from one table for each half of it.
inline uint32_t rank(const uint32_t* low_ranks, const uint32_t* high_ranks, uint32_t mask) {
    return low_ranks[mask & 0xfff] + high_ranks[(mask >> 12) & 0xfff];
}

// Both return `class << 4 | operation`, where the operation takes `mover` to its representative.
uint32_t classify_by_search(const malom_index& index, uint32_t mover);

inline uint32_t classify(const malom_index& index, uint32_t mover) {
    if (index.mover_stones > kMaxStonesWithFullLookup) {
        return classify_by_search(index, mover);
    }
    const uint32_t place = rank(index.low_ranks, index.mover_high_ranks, mover);
    return place < index.mover_masks ? index.class_lookup[place] : kNone;
}

// The entry for the representative of `mover_class`, which is below `index.classes`, against
// `opponent`. With a wrong number of stones the result may be past the last entry.
inline uint32_t entry_of(const malom_index& index, uint32_t mover_class, uint32_t opponent) {
    const uint32_t holes = index.representatives[mover_class];
    const uint32_t squeezed = index.use_pext
                                  ? squeeze_pext(opponent, holes, index.mover_stones)
                                  : squeeze_portable(opponent & ~holes, holes, index.mover_stones);
    return mover_class * index.boards_per_class +
           rank(index.low_ranks, index.opponent_high_ranks, squeezed);
}

}  // namespace malom
