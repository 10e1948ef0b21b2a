// The .secval text, which gives each sector the value that its entries are relative to.
#pragma once

#include "api.h"

namespace malom {

malom_fault parse_sector_values(const malom_game& game, const uint8_t* text, size_t length,
                                int16_t* cells);

bool find_sector_value(const int16_t* cells, malom_counts sector, int16_t& value);

}  // namespace malom
