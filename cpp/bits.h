// Bit operations and hints, each with a form for any processor and compiler.
#pragma once

#include <stdint.h>

#if defined(_MSC_VER) && defined(_M_X64) && !defined(_M_ARM64EC) && !defined(__clang__)
#include <immintrin.h>
#define MALOM_MSVC_PEXT
#endif

#if defined(__GNUC__) || defined(__clang__)
#define MALOM_INLINE inline __attribute__((always_inline))
#define MALOM_OUT_OF_LINE __attribute__((noinline))
#define MALOM_UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), false)
#define MALOM_PREFETCH(address) __builtin_prefetch(address)
#else
#define MALOM_PREFETCH(address) static_cast<void>(address)
#define MALOM_INLINE __forceinline
#define MALOM_OUT_OF_LINE __declspec(noinline)
#define MALOM_UNLIKELY(condition) (condition)
#endif

#if defined(__GNUC__) && !defined(__clang__)
#define MALOM_NO_UNROLL _Pragma("GCC unroll 4")
#else
#define MALOM_NO_UNROLL
#endif

#if defined(__GNUC__) || defined(__clang__)
#define MALOM_UNROLL _Pragma("GCC unroll 24")
#else
#define MALOM_UNROLL
#endif

#if defined(__x86_64__)
#define MALOM_AVX2 __attribute__((target("avx2,bmi2,popcnt")))
#else
#define MALOM_AVX2
#endif

namespace malom {

constexpr uint32_t smaller(uint32_t one, uint32_t other) { return one < other ? one : other; }

constexpr uint32_t count_ones(uint32_t bits) {
    bits -= (bits >> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333);
    return (((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101) >> 24;
}

// Deletes the `hole_count` bit positions of `holes` from `bits`, which is zero there.
inline uint32_t squeeze_portable(uint32_t bits, uint32_t holes, uint32_t hole_count) {
    // Adding the bits below a hole to themselves moves them up into it.
    for (uint32_t left = hole_count; left != 0; --left) {
        bits += bits & (holes - 1);
        holes &= holes - 1;
    }
    return bits >> hole_count;
}

// Puts them back, as zeros.
inline uint32_t spread(uint32_t bits, uint32_t holes) {
    for (; holes != 0; holes &= holes - 1) {
        const uint32_t from_the_hole_up = holes | (0U - holes);
        bits += bits & from_the_hole_up;
    }
    return bits;
}

// Deletes them in one BMI2 instruction. Assembly, unlike the intrinsic, lets it be inlined into
// code that is compiled for every x86-64 processor. `volatile` keeps it behind its run-time test.
inline uint32_t squeeze_pext(uint32_t bits, uint32_t holes, [[maybe_unused]] uint32_t hole_count) {
#if defined(MALOM_MSVC_PEXT)
    return _pext_u32(bits, ~holes);
#elif defined(__x86_64__)
    uint32_t squeezed = 0;
    __asm__ volatile("pext %2, %1, %0" : "=r"(squeezed) : "r"(bits), "r"(~holes));
    return squeezed;
#else
    return squeeze_portable(bits, holes, hole_count);
#endif
}

}  // namespace malom
