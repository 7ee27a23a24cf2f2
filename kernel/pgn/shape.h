/* A move's token less its target square, such as "Nx__+ ". A few dozen shapes make nearly all moves,
   so their table stays in the processor's nearest cache, which a table of whole tokens would not. */
#ifndef MOVETEXT_SHAPE_H
#define MOVETEXT_SHAPE_H

#include "../base/bits.h"

enum { LONG_MOVES = 1 }; /* in the place of sign 0, which is none */
enum { CHECKS = 1, TWO_RANKS = 2, BARE = 4 /* as in UCI */, DASH = 8, NAMES_FILE = 16 /* as in "Nbd2" */ };

typedef struct {
    uint8_t piece, flags;
    uint8_t victims[2]; /* a bit for each piece that may stand on the target: at all, and if `san` is to be
                           right */
    uint8_t san_length, suffix /* as in a Lexeme */;
    char san[2]; /* what English SAN has before the square */
} Traits;

typedef struct {
    uint64_t key;
    Squares stated;
    const Squares (*origins)[2]; /* by target and side: whence the piece could come on an empty board */
    Traits traits;
    uint64_t signs;      /* a bit for the piece's sign, and LONG_MOVES if it has two ranks */
    uint64_t padding[3]; /* to a power of two */
} Shape;

enum { SHAPE_BITS = 10 };

/* Eight bytes of text, up to and including the first white space. */
HOT uint64_t token_key(uint64_t word, uint64_t *spaces) {
    *spaces = bytes_below(word, ' ' + 1);
    return word & (*spaces ^ (*spaces - 1));
}

/* Takes the square out of a token. It stands before the first mark or space, and is turned to the
   front; if it is no square, some of its bits stay in the key, and no shape has that key. A
   question mark takes longer to find, so it counts as a mark only on request. */
HOT uint64_t shape_key(uint64_t token, size_t *to, const bool queried) {
    uint64_t marks = bytes_below(token, '+' + 1) | (queried ? bytes_below(token ^ FILE_A * '?', 1) : 0);
    unsigned shift = (unsigned)lowest_or_64(marks) - 23;
    uint64_t turned = (token >> (shift & 63) | token << (-shift & 63)) - ('a' | '1' << 8);
    uint32_t square = turned & 0x0707;
    *to = (uint8_t)(square * 33 >> 5);
    return turned ^ square;
}

HOT size_t slot_for(uint64_t key, int bits) { return (size_t)(key * 0x9E3779B97F4A7C15 >> (64 - bits)); }

#endif
