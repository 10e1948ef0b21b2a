#include "sector.h"

#include "adaptor.h"
#include "hash.h"

namespace malom {
namespace {

constexpr uint32_t kVersion = 2;
constexpr uint32_t kFlagOffset = 12;
constexpr uint64_t kCountBytes = 4;
constexpr uint64_t kEscapeBytes = 8;

uint64_t escape_offset(const malom_index& index, uint32_t escape) {
    return entry_offset(index.entries) + kCountBytes + kEscapeBytes * escape;
}

template <class Found, class Expected>
malom_fault fault(malom_status status, uint64_t offset, Found found, Expected expected) {
    return {status, static_cast<int64_t>(offset), static_cast<int64_t>(found),
            static_cast<int64_t>(expected)};
}

malom_fault check_header(const malom_game& game, const uint8_t* header) {
    const struct {
        uint32_t expected;
        malom_status otherwise;
    } fields[] = {{kVersion, malom_status::WrongVersion},
                  {kEntryBytes, malom_status::WrongEntrySize},
                  {game.key1_bits, malom_status::WrongKeyBits}};
    uint32_t offset = 0;
    for (const auto& field : fields) {
        const uint32_t found = little_endian(header + offset);
        if (found != field.expected) {
            return fault(field.otherwise, offset, found, field.expected);
        }
        offset += 4;
    }
    if (header[kFlagOffset] == 1) {
        return fault(malom_status::StoneDifferenceValues, kFlagOffset, 1, 0);
    }
    for (; offset < kHeaderBytes; ++offset) {
        if (header[offset] != 0) {
            return fault(malom_status::HeaderPadding, offset, header[offset], 0);
        }
    }
    return {};
}

struct Escape {
    uint32_t entry;
    int32_t key2;
};

Escape decode_escape(const uint8_t* pair) {
    return {little_endian(pair), static_cast<int32_t>(little_endian(pair + 4))};
}

// Shows `visit` the escapes from `first` to before `last`. Returns false if a read fails.
template <class Bytes, class Visit>
bool scan_escapes(const malom_index& index, Bytes& bytes, uint32_t first, uint32_t last,
                  Visit visit) {
    constexpr uint32_t kPerView = SourceBytes::kMaxView / kEscapeBytes;
    for (; first < last; first += kPerView) {
        const uint32_t count = last - first < kPerView ? last - first : kPerView;
        const uint8_t* pairs =
            bytes.view(escape_offset(index, first), static_cast<size_t>(count * kEscapeBytes));
        if (Bytes::failed(pairs)) {
            return false;
        }
        for (uint32_t i = 0; i < count; ++i) {
            visit(decode_escape(pairs + kEscapeBytes * i));
        }
    }
    return true;
}

malom_fault check_escapes(SourceBytes& bytes, malom_sector& sector) {
    malom_fault result{};
    int64_t previous = -1;
    sector.escapes_ascend = true;
    const bool read = scan_escapes(sector.index, bytes, 0, sector.escapes, [&](Escape escape) {
        if (escape.entry >= sector.index.entries) {
            result = fault(malom_status::BadEscapeIndex, 0, static_cast<int32_t>(escape.entry),
                           sector.index.entries);
        }
        sector.escapes_ascend = sector.escapes_ascend && escape.entry > previous;
        previous = escape.entry;
    });
    return read ? result : fault(malom_status::ReadFailed, 0, 0, 0);
}

// The format does not promise an order, so bisection is used only where the order was seen.
template <class Bytes>
malom_status find_escape(const malom_sector& sector, Bytes& bytes, uint32_t entry, int32_t& key2) {
    uint32_t first = 0;
    uint32_t last = sector.escapes;
    while (sector.escapes_ascend && last - first > 1) {
        const uint32_t middle = first + (last - first) / 2;
        const uint8_t* pair = bytes.view(escape_offset(sector.index, middle), kEscapeBytes);
        if (Bytes::failed(pair)) {
            return malom_status::ReadFailed;
        }
        (decode_escape(pair).entry <= entry ? first : last) = middle;
    }
    malom_status status = malom_status::MissingEscape;
    const bool read = scan_escapes(sector.index, bytes, first, last, [&](Escape escape) {
        if (escape.entry == entry) {
            status = status == malom_status::MissingEscape ? malom_status::Ok
                                                           : malom_status::RepeatedEscape;
            key2 = escape.key2;
        }
    });
    return read ? status : malom_status::ReadFailed;
}

template <class Bytes>
malom_status read_keys(const malom_sector& sector, Bytes& bytes, uint32_t entry, Keys& keys) {
    const uint8_t* word = bytes.view(word_offset(entry), 4);
    if (Bytes::failed(word)) {
        return malom_status::ReadFailed;
    }
    keys = unpack_keys(little_endian(word), sector.key1_bits);
    const bool escaped = keys.key2 == -(1 << (23 - sector.key1_bits));
    return escaped ? find_escape(sector, bytes, entry, keys.key2) : malom_status::Ok;
}

bool is_redirect(Keys keys) { return keys.key1 == 0 && keys.key2 < 0; }

malom_entry failure(malom_status status) {
    return pack_entry({0, static_cast<int32_t>(status)}, MALOM_FAILED);
}

malom_entry interpret(const malom_sector& sector, Keys keys) {
    const int32_t grade = keys.key1 + sector.value;
    if (grade > sector.win || grade < -sector.win) {
        return failure(malom_status::GradeOutOfRange);
    }
    if ((grade == sector.win && keys.key2 < 1) || (grade == -sector.win && keys.key2 < 0)) {
        return failure(malom_status::BadDistance);
    }
    // A draw at the sector's own value has a turn that keeps it, unless the board is full.
    if (keys.key1 == 0 && keys.key2 == 0 &&
        uint32_t{sector.index.mover_stones} + sector.index.opponent_stones != kSquares) {
        return failure(malom_status::Zeroed);
    }
    return pack_entry(keys, grade);
}

template <class Hash, class Bytes>
malom_entry probe_in(Hash hash, const malom_sector& sector, Bytes& bytes, malom_board board) {
    const malom_index& index = sector.index;
    Placement placement(0);
    if (!is_board(board) || !hash.place(index, board.mover, placement)) {
        return failure(malom_status::WrongBoard);
    }
    const uint32_t mover_class = placement.mover_class();
    const uint32_t opponent = placement.orient(board.opponent);
    Keys keys{};
    const auto read_against = [&](uint32_t image) {
        uint32_t entry = 0;
        return hash.entry(index, mover_class, image, entry) ? read_keys(sector, bytes, entry, keys)
                                                            : malom_status::WrongBoard;
    };
    malom_status status = read_against(opponent);
    if (status == malom_status::Ok && is_redirect(keys)) {
        const auto operation = static_cast<uint32_t>(-(keys.key2 + 1));
        const uint32_t representative = index.representatives[mover_class];
        if (operation >= MALOM_SYMMETRIES ||
            transform(operation, representative) != representative) {
            return failure(malom_status::BadRedirect);
        }
        status = read_against(transform(operation, opponent));
        if (status == malom_status::Ok && is_redirect(keys)) {
            return failure(malom_status::RedirectToRedirect);
        }
    }
    return status == malom_status::Ok ? interpret(sector, keys) : failure(status);
}

template <class Bytes>
malom_entry probe_in(const malom_sector& sector, Bytes bytes, malom_board board) {
    return with_hash(sector.index, [&](auto hash) { return probe_in(hash, sector, bytes, board); });
}

}  // namespace

malom_fault open_sector(const malom_game& game, const malom_index& index, int16_t value,
                        const malom_source& source, malom_sector& sector) {
    if (game.key1_bits != 12 && game.key1_bits != 14) {
        return fault(malom_status::BadArgument, 0, 0, 0);
    }
    if (source.length < kHeaderBytes) {
        return fault(malom_status::ShortHeader, 0, source.length, kHeaderBytes);
    }
    SourceBytes bytes(source);
    const uint8_t* header = bytes.view(0, kHeaderBytes);
    if (header == nullptr) {
        return fault(malom_status::ReadFailed, 0, 0, 0);
    }
    if (const malom_fault wrong = check_header(game, header); wrong.status != malom_status::Ok) {
        return wrong;
    }
    if (source.length < escape_offset(index, 0)) {
        return fault(malom_status::ShortFile, 0, source.length, escape_offset(index, 0));
    }
    const uint8_t* count = bytes.view(entry_offset(index.entries), kCountBytes);
    if (count == nullptr) {
        return fault(malom_status::ReadFailed, 0, 0, 0);
    }
    const uint32_t escapes = little_endian(count);
    const uint32_t most = index.entries < MALOM_MAX_ESCAPES ? index.entries : MALOM_MAX_ESCAPES;
    if (escapes > most) {
        return fault(malom_status::BadEscapeCount, entry_offset(index.entries),
                     static_cast<int32_t>(escapes), most);
    }
    if (source.length != escape_offset(index, escapes)) {
        return fault(malom_status::WrongLength, 0, source.length, escape_offset(index, escapes));
    }
    sector = {nullptr, index, source.bytes, value, game.win, escapes, false, game.key1_bits};
    return check_escapes(bytes, sector);
}

malom_entry read_entry(const malom_sector& sector, const malom_source* source, uint32_t entry) {
    if (entry >= sector.index.entries || (source == nullptr && sector.bytes == nullptr)) {
        return failure(malom_status::BadArgument);
    }
    const auto read = [&](auto bytes) {
        Keys keys{};
        const malom_status status = read_keys(sector, bytes, entry, keys);
        return status == malom_status::Ok ? pack_entry(keys, 0) : failure(status);
    };
    return source == nullptr ? read(MemoryBytes(sector.bytes)) : read(SourceBytes(*source));
}

malom_entry probe_plainly(const malom_sector* sector, uint32_t mover, uint32_t opponent) {
    if (sector == nullptr || sector->bytes == nullptr) {
        return failure(malom_status::BadArgument);
    }
    return probe_in(*sector, MemoryBytes(sector->bytes), {mover, opponent});
}

malom_entry probe(const malom_sector& sector, const malom_source& source, malom_board board) {
    return probe_in(sector, SourceBytes(source), board);
}

}  // namespace malom
