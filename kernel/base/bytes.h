/* Tests on sixteen bytes at once. SSE2 is part of every x86-64 processor, and NEON of every 64-bit
   ARM, so neither needs a run-time check. Elsewhere, or with -DPLAIN_C, the tests work on two words.

   equal_in(bytes, byte) and outside_in(bytes, last) test each byte; the latter finds those that are not
   between the space and `last`. either() joins two tests, and hits_of() gives a bit for each byte. */
#ifndef MOVETEXT_BYTES_H
#define MOVETEXT_BYTES_H

#include "bits.h"

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(PLAIN_C)
#include <emmintrin.h>

typedef __m128i Sixteen;

HOT Sixteen load_16(const uint8_t *text) { return _mm_loadu_si128((const __m128i *)text); }
HOT Sixteen equal_in(Sixteen bytes, char byte) { return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte)); }
HOT Sixteen either(Sixteen one, Sixteen other) { return _mm_or_si128(one, other); }
HOT uint32_t hits_of(Sixteen test) { return (uint32_t)_mm_movemask_epi8(test); }

HOT Sixteen outside_in(Sixteen bytes, char last) {
    Sixteen raised = _mm_add_epi8(bytes, _mm_set1_epi8((char)(0x7F - last)));
    return _mm_subs_epi8(raised, _mm_set1_epi8((char)(0x7F - last + ' '))); /* only the sign counts */
}

#elif (defined(__AARCH64EL__) || defined(_M_ARM64)) && !defined(PLAIN_C)
#include <arm_neon.h>

typedef uint8x16_t Sixteen;

HOT Sixteen load_16(const uint8_t *text) { return vld1q_u8(text); }
HOT Sixteen equal_in(Sixteen bytes, char byte) { return vceqq_u8(bytes, vdupq_n_u8((uint8_t)byte)); }
HOT Sixteen either(Sixteen one, Sixteen other) { return vorrq_u8(one, other); }

HOT uint32_t hits_of(Sixteen test) {
    Sixteen bits = vandq_u8(test, vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)));
    return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
}

HOT Sixteen outside_in(Sixteen bytes, char last) {
    return vcgtq_u8(vsubq_u8(bytes, vdupq_n_u8(' ')), vdupq_n_u8((uint8_t)(last - ' ')));
}

#else

/* A test leaves its answer in each byte's top bit. */
typedef struct {
    uint64_t low, high;
} Sixteen;

HOT uint64_t zeros_in(uint64_t word) { return ~(((word & ~FILE_H) + ~FILE_H) | word); }
HOT uint32_t top_bits(uint64_t word) { return (uint32_t)((word & FILE_H) * 0x0002040810204081 >> 56); }

HOT uint64_t outside_in_word(uint64_t word, char last) {
    uint64_t ascii = word & ~FILE_H;
    return word | (ascii + FILE_A * (uint8_t)(0x7F - last)) | ~(ascii + FILE_A * (0x80 - ' '));
}

HOT Sixteen load_16(const uint8_t *text) { return (Sixteen){load_word(text), load_word(text + 8)}; }
HOT Sixteen either(Sixteen one, Sixteen other) {
    return (Sixteen){one.low | other.low, one.high | other.high};
}
HOT uint32_t hits_of(Sixteen test) { return top_bits(test.low) | top_bits(test.high) << 8; }

HOT Sixteen equal_in(Sixteen bytes, char byte) {
    uint64_t wanted = FILE_A * (uint8_t)byte;
    return (Sixteen){zeros_in(bytes.low ^ wanted), zeros_in(bytes.high ^ wanted)};
}

HOT Sixteen outside_in(Sixteen bytes, char last) {
    return (Sixteen){outside_in_word(bytes.low, last), outside_in_word(bytes.high, last)};
}

#endif
#endif
