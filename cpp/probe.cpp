#include "probe.h"

#include "hash.h"
#include "sector.h"

namespace malom {
namespace {

// Decodes the usual entry, which has a positive key2, and leaves all else to the plain method.
MALOM_INLINE malom_entry decode(const malom_sector* sector, const uint8_t* word, uint32_t key1_bits,
                                const malom_board& board) {
    const Keys keys = unpack_keys(word, key1_bits);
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
    const uint32_t entry = Hash::first_entry(sector->index, board);
    if (MALOM_UNLIKELY(entry == kNoEntry)) {
        return probe_plainly(sector, mover, opponent);
    }
    return decode(sector, sector->bytes + word_offset(entry), kKey1Bits, board);
}

// Where a request's word is in its file, or 0 if it has none.
MALOM_INLINE uint64_t offset_of(const malom_request& request) {
    const malom_sector* sector = request.sector;
    if (MALOM_UNLIKELY(sector == nullptr || sector->bytes == nullptr)) {
        return 0;
    }
    const uint32_t entry = with_hash(
        sector->index, [&](auto hash) { return hash.first_entry(sector->index, request.board); });
    return MALOM_UNLIKELY(entry == kNoEntry) ? 0 : word_offset(entry);
}

}  // namespace

void choose_probe(malom_sector& sector) {
    sector.probe = probe_plainly;
    if (sector.bytes != nullptr) {
        with_hash(sector.index, [&](auto hash) {
            using Hash = decltype(hash);
            sector.probe = sector.key1_bits == 12 ? probe_one<Hash, 12> : probe_one<Hash, 14>;
        });
    }
}

void probe_batch(const malom_request* requests, size_t count, malom_entry* entries) {
    // Until the last pass, `entries` holds the offsets. A prefetch holds up the processor for its
    // page walk, so they are issued in bursts, in which the walks overlap.
    constexpr size_t kBurst = 32;
    for (size_t first = 0; first < count; first += kBurst) {
        const size_t last = count - first < kBurst ? count : first + kBurst;
        for (size_t i = first; i < last; ++i) {
            entries[i] = offset_of(requests[i]);
        }
        for (size_t i = first; i < last; ++i) {
            if (entries[i] != 0) {
                MALOM_PREFETCH(requests[i].sector->bytes + entries[i] + 1);
            }
        }
    }
    for (size_t i = 0; i < count; ++i) {
        const auto& [sector, board] = requests[i];
        entries[i] = MALOM_UNLIKELY(entries[i] == 0)
                         ? probe_plainly(sector, board.mover, board.opponent)
                         : decode(sector, sector->bytes + entries[i], sector->key1_bits, board);
    }
}

}  // namespace malom
