// The tuned lookups of a sector in memory.
#pragma once

#include "api.h"

namespace malom {

// Fills in the function pointers of an opened sector.
void choose_probes(malom_sector& sector);

}  // namespace malom
