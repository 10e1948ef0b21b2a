#include "api.h"

#include "hash.h"
#include "probe.h"
#include "sec_val.h"
#include "sector.h"
#include "symmetry.h"

uint32_t malom_transform(uint32_t operation, uint32_t mask) {
    return malom::transform(operation % MALOM_SYMMETRIES, mask);
}

size_t malom_tables_words(uint8_t mover_stones) { return malom::table_words(mover_stones); }

malom_status malom_tables_build(uint8_t mover_stones, uint32_t* tables, size_t words) {
    return malom::build_tables(mover_stones, tables, words);
}

malom_status malom_index_init(const uint32_t* tables, size_t words, uint8_t mover_stones,
                              uint8_t opponent_stones, bool tuned, malom_index* index) {
    return malom::make_index(tables, words, mover_stones, opponent_stones, tuned, *index);
}

malom_status malom_index_board(const malom_index* index, uint32_t entry, malom_board* board) {
    if (entry >= index->entries) {
        return malom_status::BadArgument;
    }
    *board = malom::board_at(*index, entry);
    return malom_status::Ok;
}

malom_location malom_index_locate(const malom_index* index, malom_board board) {
    return malom::locate(*index, board);
}

uint32_t malom_symmetries(malom_board board) {
    return malom::is_symmetric(board.mover) ? malom::canonical(board).symmetries : 1;
}

int32_t malom_index_redirect(malom_board board) {
    if (!malom::is_symmetric(board.mover)) {
        return -1;
    }
    const malom::CanonicalBoard smallest = malom::canonical(board);
    return smallest.board.opponent == board.opponent ? -1
                                                     : static_cast<int32_t>(smallest.operation);
}

malom_fault malom_sector_open(const malom_game* game, const malom_index* index, int16_t value,
                              const malom_source* source, malom_sector* sector) {
    const malom_fault fault = malom::open_sector(*game, *index, value, *source, *sector);
    if (fault.status == malom_status::Ok) {
        malom::choose_probe(*sector);
    }
    return fault;
}

malom_entry malom_sector_probe_source(const malom_sector* sector, const malom_source* source,
                                      uint32_t mover, uint32_t opponent) {
    return malom::probe(*sector, *source, {mover, opponent});
}

malom_entry malom_sector_read(const malom_sector* sector, const malom_source* source,
                              uint32_t entry) {
    return malom::read_entry(*sector, source, entry);
}

void malom_probe_batch(const malom_request* requests, size_t count, malom_entry* entries) {
    malom::probe_batch(requests, count, entries);
}

bool malom_probe_steps(const malom_sector* sector, malom_board board, const uint16_t* steps,
                       size_t count, malom_entry* entries) {
    return malom::probe_steps(*sector, board, steps, count, entries);
}

malom_fault malom_secval_parse(const malom_game* game, const uint8_t* text, size_t length,
                               int16_t* cells) {
    return malom::parse_sector_values(*game, text, length, cells);
}

bool malom_secval_find(const int16_t* cells, malom_counts sector, int16_t* value) {
    return malom::find_sector_value(cells, sector, *value);
}
