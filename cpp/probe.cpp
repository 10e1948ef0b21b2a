#include "probe.h"

#include "hash.h"
#include "sector.h"

namespace malom {
namespace {

// What it takes to decode an entry. As a copy, it stays in registers while a loop writes entries.
struct Decoder {
    uint32_t key1_bits;
    int32_t value;
    uint32_t win;

    Decoder(const malom_sector& sector, uint32_t bits)
        : key1_bits(bits), value(sector.value), win(static_cast<uint32_t>(sector.win)) {}

    // The usual entry has a positive key2. All else is for the plain method.
    MALOM_INLINE bool is_usual(uint32_t word) const {
        const Keys keys = unpack_keys(word, key1_bits);
        const bool in_range = static_cast<uint32_t>(keys.key1 + value) + win <= 2 * win;
        return keys.key2 > 0 && in_range;
    }

    MALOM_INLINE malom_entry entry(uint32_t word) const {
        const Keys keys = unpack_keys(word, key1_bits);
        return pack_entry(keys, keys.key1 + value);
    }

    MALOM_INLINE bool decode(const uint8_t* bytes, malom_entry& decoded) const {
        const uint32_t word = little_endian(bytes);
        if (MALOM_UNLIKELY(!is_usual(word))) {
            return false;
        }
        decoded = entry(word);
        return true;
    }
};

// Stands for the word of a board that has none. Its key2 is not positive.
constexpr uint8_t kNoWord[4] = {};

// A prefetch holds up the processor for its page walk, so they are issued in bursts, in which the
// walks overlap.
MALOM_INLINE void prefetch(const uint8_t* const* words, size_t count) {
    MALOM_NO_UNROLL
    for (size_t i = 0; i < count; ++i) {
        MALOM_PREFETCH(words[i] + 1);
    }
}

template <class Hash>
MALOM_INLINE const uint8_t* word_of(const malom_sector& sector, malom_board board) {
    uint32_t entry = 0;
    return Hash::first_entry(sector.index, board, entry) ? sector.bytes + word_offset(entry)
                                                         : kNoWord;
}

template <class Hash, uint32_t kKey1Bits>
malom_entry probe_one(const malom_sector* sector, uint32_t mover, uint32_t opponent) {
    uint32_t number = 0;
    malom_entry entry = 0;
    if (Hash::first_entry(sector->index, {mover, opponent}, number) &&
        Decoder(*sector, kKey1Bits).decode(sector->bytes + word_offset(number), entry)) {
        return entry;
    }
    return probe_plainly(sector, mover, opponent);
}

bool is_in_memory(const malom_sector* sector) {
    return sector != nullptr && sector->bytes != nullptr;
}

MALOM_OUT_OF_LINE const uint8_t* word_by_any_hash(const malom_request& request) {
    if (!is_in_memory(request.sector)) {
        return kNoWord;
    }
    return with_hash(request.sector->index, [&](auto hash) {
        return word_of<decltype(hash)>(*request.sector, request.board);
    });
}

// It is fastest for the sectors whose own probe is `usual`, which takes `Hash`.
template <class Hash>
void probe_requests(decltype(malom_sector::probe) usual, const malom_request* requests,
                    size_t count, malom_entry* entries) {
    const uint8_t* words[MALOM_MAX_BATCH];
    constexpr size_t kBurst = 32;
    for (size_t first = 0; first < count; first += kBurst) {
        const size_t last = count - first < kBurst ? count : first + kBurst;
        for (size_t i = first; i < last; ++i) {
            const malom_sector* sector = requests[i].sector;
            words[i] = MALOM_UNLIKELY(sector == nullptr || sector->probe != usual)
                           ? word_by_any_hash(requests[i])
                           : word_of<Hash>(*sector, requests[i].board);
        }
        prefetch(words + first, last - first);
    }
    for (size_t i = 0; i < count; ++i) {
        const auto& [sector, board] = requests[i];
        // Constant shifts are cheaper, and most batches have one width of key.
        const bool decoded =
            !MALOM_UNLIKELY(sector == nullptr) &&
            (sector->key1_bits == 12 ? Decoder(*sector, 12).decode(words[i], entries[i])
                                     : Decoder(*sector, 14).decode(words[i], entries[i]));
        if (!decoded) {
            entries[i] = probe_plainly(sector, board.mover, board.opponent);
        }
    }
}

// What a stone on each square adds to the opponent's two squeezed images, one in each half of a
// word. Both the symmetries and the squeeze take a mask apart stone by stone.
template <class Hash>
class StoneImages {
public:
    MALOM_INLINE StoneImages(const malom_index& index, Placement placement)
        : index_(index),
          placement_(placement),
          empty_(~index.representatives[placement.mover_class()]) {
        MALOM_UNROLL
        for (uint32_t square = 0; square < kSquares; ++square) {
            of_square_[square] = of_mask(1U << square);
        }
    }

    MALOM_INLINE uint64_t of_mask(uint32_t mask) const {
        const auto image = [&](uint32_t operation) {
            return Hash::squeeze(index_, placement_.mover_class(),
                                 transform(operation, mask) & empty_);
        };
        return uint64_t{image(placement_.first())} << 32 | image(placement_.second());
    }

    MALOM_INLINE uint64_t of_step(uint32_t step) const {
        return of_square_[step >> 10 & 31] ^ of_square_[step >> 5 & 31];
    }

private:
    const malom_index& index_;
    Placement placement_;
    uint32_t empty_;
    uint64_t of_square_[32] = {};
};

uint32_t changed_by(uint32_t step) {
    return (1U << (step >> 10 & 31) ^ 1U << (step >> 5 & 31)) % (1U << kSquares);
}

template <class Hash>
bool probe_after_steps(const malom_sector& sector, malom_board board, const uint16_t* steps,
                       size_t count, malom_entry* entries) {
    const malom_index index = sector.index;
    Placement placement(0);
    if (!is_board(board) || !Hash::place(index, board.mover, placement)) {
        return false;
    }
    const StoneImages<Hash> images(index, placement);
    const uint64_t before = images.of_mask(board.opponent);
    // The loop is short enough for the processor to overlap its reads without a prefetch.
    uint32_t words[MALOM_MAX_BATCH];
    for (size_t i = 0; i < count; ++i) {
        const uint64_t after = before ^ images.of_step(steps[i]);
        const uint32_t squeezed =
            smaller(static_cast<uint32_t>(after), static_cast<uint32_t>(after >> 32));
        uint32_t entry = 0;
        if (!Hash::entry_of_squeezed(index, placement.mover_class(), squeezed, entry)) {
            return false;
        }
        words[i] = little_endian(sector.bytes + word_offset(entry));
    }
    // With no branch in it, this one vectorises.
    const Decoder decoder(sector, sector.key1_bits);
    uint32_t unusual = 0;
    for (size_t i = 0; i < count; ++i) {
        unusual |= decoder.is_usual(words[i]) ? 0U : 1U;
        entries[i] = decoder.entry(words[i]);
    }
    for (size_t i = 0; unusual != 0 && i < count; ++i) {
        if (!decoder.is_usual(words[i])) {
            entries[i] = probe_plainly(&sector, board.mover, board.opponent ^ changed_by(steps[i]));
            if (is_failure(entries[i])) {
                return false;
            }
        }
    }
    return true;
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
    for (size_t i = 0; i < count; ++i) {
        const malom_sector* first = requests[i].sector;
        if (is_in_memory(first)) {
            return with_hash(first->index, [&](auto hash) {
                probe_requests<decltype(hash)>(first->probe, requests + i, count - i, entries + i);
            });
        }
        entries[i] = probe_plainly(nullptr, 0, 0);
    }
}

bool probe_steps(const malom_sector& sector, malom_board board, const uint16_t* steps, size_t count,
                 malom_entry* entries) {
    return sector.bytes != nullptr && with_hash(sector.index, [&](auto hash) {
               return probe_after_steps<decltype(hash)>(sector, board, steps, count, entries);
           });
}

}  // namespace malom
