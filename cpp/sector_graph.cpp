#include "sector_graph.h"

namespace malom {
namespace {

constexpr int kMillStones = 3;
constexpr int kFewestStones = 3;
constexpr int kFullBoard = 24;

}  // namespace

bool is_sector(const malom_game& game, malom_counts sector) {
    const auto in_play = [&](int side) {
        const int stones = sector.on_board[side] + sector.in_hand[side];
        return stones >= kFewestStones && stones <= game.stones;
    };
    return in_play(0) && in_play(1);
}

malom_counts swapped(malom_counts sector) {
    return {{sector.on_board[1], sector.on_board[0]}, {sector.in_hand[1], sector.in_hand[0]}};
}

size_t successors(const malom_game& game, malom_counts sector, malom_counts* found) {
    if (!is_sector(game, sector) || sector.on_board[0] + sector.on_board[1] == kFullBoard) {
        return 0;
    }
    size_t count = 0;
    const auto add_with_removal = [&](malom_counts next) {
        found[count++] = next;
        if (next.on_board[1] >= kMillStones && next.on_board[0] > 0) {
            --next.on_board[0];
            if (is_sector(game, next)) {
                found[count++] = next;
            }
        }
    };
    if (sector.in_hand[0] > 0) {
        malom_counts placed = swapped(sector);
        ++placed.on_board[1];
        --placed.in_hand[1];
        add_with_removal(placed);
    }
    if (sector.on_board[0] > 0 && (sector.in_hand[0] == 0 || game.moves_while_placing)) {
        add_with_removal(swapped(sector));
    }
    return count;
}

}  // namespace malom
