// Gives the two kinds of caller's storage one interface, so that the format is decoded in one
// place. `view` returns `count` bytes from `offset`, or null if they cannot be had.
#pragma once

#include "api.h"

namespace malom {

// A whole file in memory, at no cost over a bare pointer. Its users take their offsets from the
// counts of entries and escapes, which were checked against the file's length when it was opened.
class MemoryBytes {
public:
    explicit MemoryBytes(const uint8_t* bytes) : bytes_(bytes) {}

    const uint8_t* view(uint64_t offset, size_t /*count*/) const { return bytes_ + offset; }
    static constexpr bool failed(const uint8_t* /*view*/) { return false; }

private:
    const uint8_t* bytes_;
};

// Any source, with every range checked. A view lasts until the next one.
class SourceBytes {
public:
    static constexpr size_t kMaxView = 4096;

    explicit SourceBytes(const malom_source& source) : source_(source) {}

    const uint8_t* view(uint64_t offset, size_t count);
    static bool failed(const uint8_t* view) { return view == nullptr; }

private:
    const malom_source& source_;
    uint8_t buffer_[kMaxView] = {};
};

inline uint32_t little_endian(const uint8_t* bytes) {
    return uint32_t{bytes[0]} | uint32_t{bytes[1]} << 8 | uint32_t{bytes[2]} << 16 |
           uint32_t{bytes[3]} << 24;
}

}  // namespace malom
