#include "sec_val.h"

namespace malom {
namespace {

constexpr int kFewestStones = 3;
constexpr int16_t kUnlisted = INT16_MIN;
constexpr int32_t kCounts = 13;

bool is_sector(const malom_game& game, malom_counts sector) {
    const auto in_play = [&](int side) {
        const int stones = sector.on_board[side] + sector.in_hand[side];
        return stones >= kFewestStones && stones <= game.stones;
    };
    return in_play(0) && in_play(1);
}

// The same stones with the other side to move.
malom_counts swapped(malom_counts sector) {
    return {{sector.on_board[1], sector.on_board[0]}, {sector.in_hand[1], sector.in_hand[0]}};
}

// The cell of `sector`, or MALOM_SECVAL_CELLS if a count is too large to have one.
uint32_t cell_of(malom_counts sector) {
    const uint8_t counts[] = {sector.on_board[0], sector.on_board[1], sector.in_hand[0],
                              sector.in_hand[1]};
    uint32_t cell = 0;
    for (const uint8_t count : counts) {
        if (count >= kCounts) {
            return MALOM_SECVAL_CELLS;
        }
        cell = cell * kCounts + count;
    }
    return cell;
}

// Reads words and numbers line by line. Blank lines and the kind of line end do not matter.
class Lines {
public:
    Lines(const uint8_t* text, size_t length) : next_(text), end_(text + length) {}

    int64_t line() const { return line_; }

    // Moves to the next line that is not blank, if there is one.
    bool next_line() {
        while (at_line_end() && next_ != end_) {
            if (take('\r')) {
                take('\n');
            } else {
                ++next_;
            }
            ++line_;
        }
        return next_ != end_;
    }

    bool at_line_end() {
        skip_blanks();
        return next_ == end_ || *next_ == '\n' || *next_ == '\r';
    }

    bool label(const char* name) {
        while (*name != '\0' && take(*name)) {
            ++name;
        }
        skip_blanks();
        return *name == '\0' && take(':');
    }

    bool number(int32_t& value) {
        constexpr int kMaxDigits = 9;
        skip_blanks();
        const bool negative = take('-');
        int digits = 0;
        for (value = 0; next_ != end_ && *next_ >= '0' && *next_ <= '9'; ++next_) {
            if (++digits > kMaxDigits) {
                return false;
            }
            value = value * 10 + (*next_ - '0');
        }
        value = negative ? -value : value;
        return digits > 0 && (skip_blanks() || at_line_end());
    }

private:
    bool take(char wanted) {
        const bool found = next_ != end_ && *next_ == static_cast<uint8_t>(wanted);
        next_ += found ? 1 : 0;
        return found;
    }

    bool skip_blanks() {
        const uint8_t* const start = next_;
        while (take(' ') || take('\t')) {
        }
        return next_ != start;
    }

    const uint8_t* next_;
    const uint8_t* end_;
    int64_t line_ = 1;
};

malom_fault read_bound(Lines& lines, const char* label, int32_t expected, malom_status malformed) {
    int32_t found = 0;
    if (!lines.next_line() || !lines.label(label) || !lines.number(found) || !lines.at_line_end()) {
        return {malformed, lines.line(), 0, expected};
    }
    if (found != expected) {
        return {malom_status::WrongWin, lines.line(), found, expected};
    }
    return {};
}

malom_fault read_row(const malom_game& game, Lines& lines, int16_t* cells) {
    const int64_t line = lines.line();
    int32_t counts[4] = {};
    int32_t value = 0;
    if (!lines.number(counts[0]) || !lines.number(counts[1]) || !lines.number(counts[2]) ||
        !lines.number(counts[3]) || !lines.number(value) || !lines.at_line_end()) {
        return {malom_status::ExpectedRow, line, 0, 0};
    }
    const auto count = [&](int column) {
        const bool fits = counts[column] >= 0 && counts[column] < kCounts;
        return static_cast<uint8_t>(fits ? counts[column] : kCounts);
    };
    const malom_counts sector{{count(0), count(1)}, {count(2), count(3)}};
    const uint32_t cell = cell_of(sector);
    if (cell == MALOM_SECVAL_CELLS || !is_sector(game, sector)) {
        return {malom_status::NoSuchSector, line, 0, game.stones};
    }
    if (value <= -game.win || value >= game.win) {
        return {malom_status::ValueOutOfRange, line, value, game.win};
    }
    if (cells[cell] != kUnlisted) {
        return {malom_status::RepeatedRow, line, 0, 0};
    }
    cells[cell] = static_cast<int16_t>(value);
    // Play can go to and fro between these two for ever, so what one side gains the other loses.
    int16_t twin = 0;
    const bool both_move = (counts[2] == 0 && counts[3] == 0) ||
                           (game.moves_while_placing && counts[0] > 0 && counts[1] > 0);
    if (both_move && find_sector_value(cells, swapped(sector), twin) && twin != -value) {
        const bool is_own_twin = counts[0] == counts[1] && counts[2] == counts[3];
        return {malom_status::UnbalancedPair, line, value, is_own_twin ? 0 : -twin};
    }
    return {};
}

}  // namespace

malom_fault parse_sector_values(const malom_game& game, const uint8_t* text, size_t length,
                                int16_t* cells) {
    for (uint32_t cell = 0; cell < MALOM_SECVAL_CELLS; ++cell) {
        cells[cell] = kUnlisted;
    }
    Lines lines(text, length);
    malom_fault fault =
        read_bound(lines, "virt_loss_val", -game.win, malom_status::ExpectedLossLine);
    if (fault.status == malom_status::Ok) {
        fault = read_bound(lines, "virt_win_val", game.win, malom_status::ExpectedWinLine);
    }
    if (fault.status != malom_status::Ok) {
        return fault;
    }
    int32_t announced = 0;
    if (!lines.next_line() || !lines.number(announced) || !lines.at_line_end() || announced < 0) {
        return {malom_status::ExpectedRowCount, lines.line(), 0, 0};
    }
    const int64_t count_line = lines.line();
    int32_t rows = 0;
    for (; fault.status == malom_status::Ok && lines.next_line(); ++rows) {
        fault = read_row(game, lines, cells);
    }
    if (fault.status == malom_status::Ok && rows != announced) {
        return {malom_status::WrongRowCount, count_line, rows, announced};
    }
    return fault;
}

bool find_sector_value(const int16_t* cells, malom_counts sector, int16_t& value) {
    const uint32_t cell = cell_of(sector);
    value = cell == MALOM_SECVAL_CELLS ? kUnlisted : cells[cell];
    return value != kUnlisted;
}

}  // namespace malom
