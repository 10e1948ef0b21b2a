// The tuned lookups of a sector in memory.
#pragma once

#include "api.h"

namespace malom {

// Fills in the function pointer of an opened sector.
void choose_probe(malom_sector& sector);

void probe_batch(const malom_request* requests, size_t count, malom_entry* entries);

bool probe_steps(const malom_sector& sector, malom_board board, const uint16_t* steps, size_t count,
                 malom_entry* entries);

}  // namespace malom
