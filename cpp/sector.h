// The layout of a .sec2 file: checking its structure, and decoding its entries.
#pragma once

#include "adaptor.h"
#include "api.h"

namespace malom {

constexpr uint32_t kHeaderBytes = 64;
constexpr uint64_t kEntryBytes = 3;

inline uint64_t entry_offset(uint32_t entry) { return kHeaderBytes + kEntryBytes * entry; }

// An entry is read as the four bytes that end with it, so that shifts alone extend both signs.
inline uint64_t word_offset(uint32_t entry) { return entry_offset(entry) - 1; }

struct Keys {
    int32_t key1;
    int32_t key2;
};

inline Keys unpack_keys(uint32_t bits, uint32_t key1_bits) {
    return {static_cast<int32_t>(bits << (24 - key1_bits)) >> (32 - key1_bits),
            static_cast<int32_t>(bits) >> (8 + key1_bits)};
}

inline malom_entry pack_entry(Keys keys, int32_t grade) {
    const uint32_t upper = static_cast<uint32_t>(grade) << 16 | static_cast<uint16_t>(keys.key1);
    return uint64_t{upper} << 32 | static_cast<uint32_t>(keys.key2);
}

inline bool is_failure(malom_entry entry) {
    return static_cast<int16_t>(entry >> 48) == MALOM_FAILED;
}

malom_fault open_sector(const malom_game& game, const malom_index& index, int16_t value,
                        const malom_source& source, malom_sector& sector);

malom_entry read_entry(const malom_sector& sector, const malom_source* source, uint32_t entry);

// The plain method, which handles every entry and names every fault: in memory, or in any source.
malom_entry probe_plainly(const malom_sector* sector, uint32_t mover, uint32_t opponent);
malom_entry probe(const malom_sector& sector, const malom_source& source, malom_board board);

}  // namespace malom
