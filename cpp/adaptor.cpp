#include "adaptor.h"

namespace malom {

const uint8_t* SourceBytes::view(uint64_t offset, size_t count) {
    if (count > kMaxView || offset > source_.length || count > source_.length - offset) {
        return nullptr;
    }
    if (source_.bytes != nullptr) {
        return source_.bytes + offset;
    }
    const bool read =
        source_.read != nullptr && source_.read(source_.context, offset, buffer_, count);
    return read ? buffer_ : nullptr;
}

}  // namespace malom
