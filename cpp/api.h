// The reader's interface to Rust.
//
// The reader has no state of its own, allocates nothing and needs no C++ runtime. The caller owns
// every buffer, and keeps it alive and unchanged for as long as a struct below points into it.
// A mask has one bit for each square, numbered as in docs/format.md.
#pragma once

#include <stddef.h>
#include <stdint.h>

extern "C" {

enum class malom_status : uint8_t {
    Ok,
    BadArgument,
    ReadFailed,
    // The structure of a sector file.
    ShortHeader,
    WrongVersion,
    WrongEntrySize,
    WrongKeyBits,
    StoneDifferenceValues,
    HeaderPadding,
    ShortFile,
    BadEscapeCount,
    WrongLength,
    BadEscapeIndex,
    // One entry of a sector file.
    WrongBoard,
    BadRedirect,
    RedirectToRedirect,
    MissingEscape,
    RepeatedEscape,
    GradeOutOfRange,
    BadDistance,
    Zeroed,
    // A .secval text.
    ExpectedLossLine,
    ExpectedWinLine,
    WrongWin,
    ExpectedRowCount,
    ExpectedRow,
    NoSuchSector,
    ValueOutOfRange,
    RepeatedRow,
    UnbalancedPair,
    WrongRowCount,
};

// A status with the figures that its message needs. `place` is a line number or a byte offset.
struct malom_fault {
    malom_status status;
    int64_t place;
    int64_t found;
    int64_t expected;
};

// What the format needs to know about one of the three games.
struct malom_game {
    uint8_t stones;
    uint8_t key1_bits;
    bool moves_while_placing;
    int16_t win;
};

// The four counts that name a sector. Element 0 belongs to the side to move.
struct malom_counts {
    uint8_t on_board[2];
    uint8_t in_hand[2];
};

struct malom_board {
    uint32_t mover;
    uint32_t opponent;
};

// Numbers the boards that have given counts of stones. It points into a table buffer.
struct malom_index {
    const uint32_t* tables;
    const uint32_t* opponent_high_ranks;
    const uint32_t* representatives;
    const uint32_t* class_lookup;
    uint32_t mover_masks;
    uint32_t classes;
    uint32_t boards_per_class;
    uint32_t entries;
    uint8_t mover_stones;
    uint8_t opponent_stones;
    bool tuned;
};

// Where the value of a board is stored, and how many of the 16 symmetries leave the board as it is.
struct malom_location {
    uint32_t entry;
    uint32_t symmetries;
};

// The content of a sector file: `bytes`, or when that is null, whatever `read` delivers.
struct malom_source {
    const uint8_t* bytes;
    uint64_t length;
    bool (*read)(void* context, uint64_t offset, uint8_t* into, size_t count);
    void* context;
};

// An entry after its redirect and escape, packed to come back in a register: key2 in bits 0 to 31,
// key1 in bits 32 to 47 and the grade above them, each in two's complement. A failure has the
// grade MALOM_FAILED, and its status in place of key2.
typedef uint64_t malom_entry;

enum : int32_t { MALOM_FAILED = -32768 };

// A sector file whose structure has been checked.
struct malom_sector {
    // Looks up a board, if the sector was opened on bytes. It is the version that suits the sector
    // and the processor.
    malom_entry (*probe)(const malom_sector* sector, uint32_t mover, uint32_t opponent);
    malom_index index;
    const uint8_t* bytes;
    int32_t value;
    int32_t win;
    uint32_t escapes;
    bool escapes_ascend;
    uint8_t key1_bits;
};

// One lookup of a batch. With a null sector, or one that is not in memory, it fails.
struct malom_request {
    const malom_sector* sector;
    malom_board board;
};

enum : uint32_t {
    MALOM_SYMMETRIES = 16,
    // Enough for the turns of nearly any position, and little enough for the first cache.
    MALOM_MAX_BATCH = 128,
    MALOM_MAX_ESCAPES = 1 << 24,
    MALOM_SECVAL_CELLS = 13 * 13 * 13 * 13,
};

// The image of `mask` under one of the symmetries.
uint32_t malom_transform(uint32_t operation, uint32_t mask);

// The size of the table buffer for sectors in which the mover has that many stones on the board.
size_t malom_tables_words(uint8_t mover_stones);
malom_status malom_tables_build(uint8_t mover_stones, uint32_t* tables, size_t words);

// `tuned` may be true only on an x86-64 processor with BMI2, AVX2 and POPCNT.
malom_status malom_index_init(const uint32_t* tables, size_t words, uint8_t mover_stones,
                              uint8_t opponent_stones, bool tuned, malom_index* index);
malom_status malom_index_board(const malom_index* index, uint32_t entry, malom_board* board);
// The entry is UINT32_MAX if the board is not in the sector.
malom_location malom_index_locate(const malom_index* index, malom_board board);
// How many of the symmetries leave `board` as it is.
uint32_t malom_symmetries(malom_board board);
// The operation that the entry of `board`, as it is stored, must name, or -1 if that entry holds a
// value.
int32_t malom_index_redirect(malom_board board);

malom_fault malom_sector_open(const malom_game* game, const malom_index* index, int16_t value,
                              const malom_source* source, malom_sector* sector);
// Looks up a board in a sector that was opened on this source, by the plain method.
malom_entry malom_sector_probe_source(const malom_sector* sector, const malom_source* source,
                                      uint32_t mover, uint32_t opponent);

// The keys of one entry as they are stored, with an escape resolved but no redirect followed. The
// grade is left 0. `source` is null for a sector that was opened on bytes.
malom_entry malom_sector_read(const malom_sector* sector, const malom_source* source,
                              uint32_t entry);

// Asks the memory for every entry before it waits for any. `count` is at most MALOM_MAX_BATCH.
void malom_probe_batch(const malom_request* requests, size_t count, malom_entry* entries);

// Looks up the board after each of at most MALOM_MAX_BATCH legal steps by its opponent. A step has
// the square that a stone leaves in bits 10 to 14, or 24 for the hand, and its target in bits 5
// to 9. Unless it returns true, a lookup failed, and `entries` holds nothing of use.
bool malom_probe_steps(const malom_sector* sector, malom_board board, const uint16_t* steps,
                       size_t count, malom_entry* entries);

// `cells` has MALOM_SECVAL_CELLS elements.
malom_fault malom_secval_parse(const malom_game* game, const uint8_t* text, size_t length,
                               int16_t* cells);
bool malom_secval_find(const int16_t* cells, malom_counts sector, int16_t* value);

}  // extern "C"
