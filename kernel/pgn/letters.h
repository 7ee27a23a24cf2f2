/* Piece letters, as tables that notation/alphabets.py fills. */
#ifndef MOVETEXT_LETTERS_H
#define MOVETEXT_LETTERS_H

#include "../base/bits.h"

enum { SIGNS = 64, LONGEST_SIGN = 4 };

/* A bit for each sign, before a square and as a promotion. */
typedef struct {
    uint64_t pieces, promotions;
} Signs;

/* One language. All share one list of signs in UTF-8, the longest first; sign 0 is none. */
typedef struct {
    char signs[SIGNS][LONGEST_SIGN];
    uint8_t piece[SIGNS], promotion[SIGNS]; /* what each sign stands for, or NO_PIECE */
    Signs known;
    uint64_t figurines;
} Letters;

/* Either one language that the user named, or all in order of preference with English first. */
typedef struct {
    const Letters *all;
    int count;
} Languages;

extern const Letters english_letters;

#endif
