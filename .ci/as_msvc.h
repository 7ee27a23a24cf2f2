/* Makes clang take the kernel's branches for Microsoft's compiler. MinGW's headers stand in for
   Microsoft's, and are read first, while clang is still itself. */
#include <intrin.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __aarch64__
#include <arm_neon.h>
unsigned _CountOneBits64(unsigned long long);
#endif

#undef __AARCH64EL__
#undef __BYTE_ORDER__
#undef __GNUC__
#undef __aarch64__
#undef __clang__
#undef __forceinline
#undef __x86_64__
#define _MSC_VER 1940

#pragma GCC poison __asm__ __attribute__ __int128 __typeof__ _Atomic
#pragma GCC poison __builtin_bswap64 __builtin_clzll __builtin_ctz __builtin_ctzll __builtin_expect
#pragma GCC poison __builtin_popcount __builtin_popcountll __builtin_prefetch __builtin_unreachable
