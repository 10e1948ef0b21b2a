// Which counts name a sector, and which sectors a turn can lead to.
#pragma once

#include "api.h"

namespace malom {

bool is_sector(const malom_game& game, malom_counts sector);

// The same stones with the other side to move.
malom_counts swapped(malom_counts sector);

size_t successors(const malom_game& game, malom_counts sector, malom_counts* found);

}  // namespace malom
