// The layout of a .sec2 file: checking its structure, and decoding its entries.
#pragma once

#include "api.h"

namespace malom {

malom_fault open_sector(const malom_game& game, const malom_index& index, int16_t value,
                        const malom_source& source, malom_sector& sector);

malom_entry probe(const malom_sector& sector, malom_board board);
malom_entry probe(const malom_sector& sector, const malom_source& source, malom_board board);

}  // namespace malom
