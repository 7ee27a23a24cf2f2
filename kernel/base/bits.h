/* Square sets, and the few compiler-specific helpers, each with a plain C fallback. */
#ifndef MOVETEXT_BITS_H
#define MOVETEXT_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__)
#define HOT static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#elif defined(_MSC_VER)
#define HOT static __forceinline
#define RARELY(condition) (condition)
#else
#define HOT static inline
#define RARELY(condition) (condition)
#endif

#if (defined(__GNUC__) || defined(__clang__)) && !defined(PLAIN_C)
#define GNU_BITS
#elif defined(_MSC_VER) && (defined(_M_X64) || defined(_M_ARM64)) && !defined(PLAIN_C)
#define MICROSOFT_BITS
#include <intrin.h>
#include <stdlib.h>
#endif

/* The hottest loops are compiled again for processors with these instructions. On Windows, gcc does not
   align the stack for them. */
#if defined(GNU_BITS) && defined(__x86_64__) && (defined(__clang__) || !defined(_WIN32))
#include <cpuid.h>
#define WITH_BMI __attribute__((target("avx2,bmi,bmi2,popcnt")))

/* Not __builtin_cpu_supports: with zig's run-time library, that always says no. */
static inline bool ask_for_bmi(void) {
    unsigned a, b, c, d, wanted = bit_AVX2 | bit_BMI | bit_BMI2;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_POPCNT) || !(c & bit_OSXSAVE)) return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    bool registers_are_saved = (a & 6) == 6;
    return registers_are_saved && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & wanted) == wanted;
}

HOT bool has_bmi(void) {
    static _Atomic int answer; /* 0 until asked */
    if (RARELY(!answer)) answer = ask_for_bmi() ? 1 : -1;
    return answer > 0;
}
#endif

typedef uint64_t Squares; /* bit 0 is a1, bit 7 is h1, bit 63 is h8 */

#define ALL_SQUARES (~(Squares)0)
#define FILE_A ((Squares)0x0101010101010101)
#define FILE_H (FILE_A << 7)
#define RANK_1 ((Squares)0xFF)
#define RANK_8 (RANK_1 << 56)

HOT Squares bit(int square) { return (Squares)1 << square; }
HOT Squares file_of(int square) { return FILE_A << (square & 7); }
HOT Squares rank_of(int square) { return RANK_1 << (square & 56); }
HOT bool several(Squares set) { return (set & (set - 1)) != 0; }
HOT Squares all_if(bool condition) { return (Squares)0 - (Squares)condition; }

/* Not every x86-64 processor has an instruction for this. */
HOT int count_bits(uint64_t set) {
#if defined(GNU_BITS) && (defined(__POPCNT__) || defined(__aarch64__))
    return __builtin_popcountll(set);
#elif defined(MICROSOFT_BITS) && defined(_M_ARM64)
    return (int)_CountOneBits64(set);
#else
    set -= (set >> 1) & 0x5555555555555555;
    set = (set & 0x3333333333333333) + ((set >> 2) & 0x3333333333333333);
    return (int)((((set + (set >> 4)) & 0x0F0F0F0F0F0F0F0F) * FILE_A) >> 56);
#endif
}

/* The set must not be empty. */
HOT int lowest(uint64_t set) {
#if defined(GNU_BITS)
    return __builtin_ctzll(set);
#elif defined(MICROSOFT_BITS)
    unsigned long index;
    _BitScanForward64(&index, set);
    return (int)index;
#else
    return count_bits(~set & (set - 1));
#endif
}

HOT size_t lowest_or_64(uint64_t set) {
#if defined(GNU_BITS) && defined(__x86_64__)
    /* Compilers would branch. This runs as TZCNT, or else as BSF, which leaves the 64 for an empty set. */
    uint64_t index = 64;
    __asm__("rep bsfq %1, %0" : "+r"(index) : "r"(set) : "cc");
    return (size_t)index;
#else
    return (size_t)(set ? lowest(set) : 64);
#endif
}

HOT int pop_lowest(Squares *set) {
    int square = lowest(*set);
    *set &= *set - 1;
    return square;
}

HOT Squares flip_ranks(Squares set) {
#if defined(GNU_BITS)
    return __builtin_bswap64(set);
#elif defined(MICROSOFT_BITS)
    return _byteswap_uint64(set);
#else
    set = ((set >> 8) & 0x00FF00FF00FF00FF) | ((set & 0x00FF00FF00FF00FF) << 8);
    set = ((set >> 16) & 0x0000FFFF0000FFFF) | ((set & 0x0000FFFF0000FFFF) << 16);
    return (set >> 32) | (set << 32);
#endif
}

HOT uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
    hash *= 0xD6E8FEB86659FD93;
    return hash ^ (hash >> 29);
}

/* Eight bytes of text as one word, the first byte lowest. */
HOT uint64_t load_word(const uint8_t *text) {
    uint64_t word;
    memcpy(&word, text, 8);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = flip_ranks(word);
#endif
    return word;
}

HOT void store_word(char *text, uint64_t word) {
    word = load_word((const uint8_t *)&word);
    memcpy(text, &word, 8);
}

static inline uint64_t mix_bytes(uint64_t hash, const uint8_t *at, size_t length) {
    uint8_t tail[8] = {0};
    hash = mix(hash, length);
    for (; length >= 8; at += 8, length -= 8) hash = mix(hash, load_word(at));
    if (length) memcpy(tail, at, length);
    return mix(hash, load_word(tail));
}

/* Sets the top bit of each byte that qualifies. Only the lowest flag is exact. */
HOT uint64_t bytes_below(uint64_t word, uint8_t limit) { return (word - FILE_A * limit) & ~word & FILE_H; }

#endif
