/* Tests on sixteen bytes at once; each returns a bit a byte. SSE2 is part of every x86-64 processor,
   so it needs no run-time check. Elsewhere, or with -DPLAIN_C, the same tests work on two words. */
#ifndef MOVETEXT_BYTES_H
#define MOVETEXT_BYTES_H

#include "bits.h"

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(PLAIN_C)
#include <emmintrin.h>

HOT __m128i load_16(const uint8_t *text) { return _mm_loadu_si128((const __m128i *)text); }

HOT uint32_t equal_in_16(const uint8_t *text, char byte) {
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(load_16(text), _mm_set1_epi8(byte)));
}

/* Bytes that are not printable ASCII. */
HOT uint32_t unprintable_in_16(const uint8_t *text) {
    __m128i raised = _mm_add_epi8(load_16(text), _mm_set1_epi8(1));
    return (uint32_t)_mm_movemask_epi8(_mm_cmplt_epi8(raised, _mm_set1_epi8(' ' + 1)));
}

#else

HOT uint32_t top_bits(uint64_t word) { return (uint32_t)((word & FILE_H) * 0x0002040810204081 >> 56); }
HOT uint32_t zeros_in(uint64_t word) { return top_bits(~(((word & ~FILE_H) + ~FILE_H) | word)); }

HOT uint32_t unprintable_in(uint64_t word) {
    uint64_t low = word & ~FILE_H;
    return top_bits(word | (low + FILE_A) | ~(low + FILE_A * (0x80 - ' ')));
}

HOT uint32_t equal_in_16(const uint8_t *text, char byte) {
    uint64_t wanted = FILE_A * (uint8_t)byte;
    return zeros_in(load_word(text) ^ wanted) | zeros_in(load_word(text + 8) ^ wanted) << 8;
}

HOT uint32_t unprintable_in_16(const uint8_t *text) {
    return unprintable_in(load_word(text)) | unprintable_in(load_word(text + 8)) << 8;
}

#endif
#endif
