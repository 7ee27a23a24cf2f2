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
#else
#define HOT static inline
#define RARELY(condition) (condition)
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

HOT int count_bits(uint64_t set) {
    set -= (set >> 1) & 0x5555555555555555;
    set = (set & 0x3333333333333333) + ((set >> 2) & 0x3333333333333333);
    return (int)((((set + (set >> 4)) & 0x0F0F0F0F0F0F0F0F) * FILE_A) >> 56);
}

/* The set must not be empty. */
HOT int lowest(uint64_t set) {
#if defined(__GNUC__)
    return __builtin_ctzll(set);
#else
    return count_bits(~set & (set - 1));
#endif
}

HOT int pop_lowest(Squares *set) {
    int square = lowest(*set);
    *set &= *set - 1;
    return square;
}

HOT Squares flip_ranks(Squares set) {
    set = ((set >> 8) & 0x00FF00FF00FF00FF) | ((set & 0x00FF00FF00FF00FF) << 8);
    set = ((set >> 16) & 0x0000FFFF0000FFFF) | ((set & 0x0000FFFF0000FFFF) << 16);
    return (set >> 32) | (set << 32);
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

/* Sets the top bit of each byte that qualifies. Only the lowest flag is exact. */
HOT uint64_t bytes_below(uint64_t word, uint8_t limit) { return (word - FILE_A * limit) & ~word & FILE_H; }

#endif
