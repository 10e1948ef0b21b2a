#include "probe.h"

#include "hash.h"
#include "sector.h"

namespace malom {
namespace {

// Decodes the usual entry, which has a positive key2, and leaves all else to the plain method.
template <uint32_t kKey1Bits>
MALOM_INLINE malom_entry decode(const malom_sector* sector, uint32_t entry, malom_board board) {
    if (MALOM_UNLIKELY(entry == kNoEntry)) {
        return probe_plainly(sector, board.mover, board.opponent);
    }
    const Keys keys = unpack_keys(sector->bytes + word_offset(entry), kKey1Bits);
    const int32_t grade = keys.key1 + sector->value;
    const auto win = static_cast<uint32_t>(sector->win);
    if (MALOM_UNLIKELY(keys.key2 <= 0 || static_cast<uint32_t>(grade) + win > 2 * win)) {
        return probe_plainly(sector, board.mover, board.opponent);
    }
    return pack_entry(keys, grade);
}

template <class Hash, uint32_t kKey1Bits>
malom_entry probe_one(const malom_sector* sector, uint32_t mover, uint32_t opponent) {
    const malom_board board{mover, opponent};
    return decode<kKey1Bits>(sector, Hash::first_entry(sector->index, board), board);
}

}  // namespace

void choose_probes(malom_sector& sector) {
    sector.probe = probe_plainly;
    if (sector.bytes != nullptr) {
        with_hash(sector.index, [&](auto hash) {
            using Hash = decltype(hash);
            sector.probe = sector.key1_bits == 12 ? probe_one<Hash, 12> : probe_one<Hash, 14>;
        });
    }
}

}  // namespace malom
