/* One token of clean movetext, read without a board. Archives repeat the same few thousand, so
   tokens are remembered by their bytes. */
#ifndef MOVETEXT_LEXEME_H
#define MOVETEXT_LEXEME_H

#include "../rules/board.h"
#include "split.h"

typedef enum {
    UNCLEAN,
    SAN,
    PROMOTION,
    CASTLES_LONG,
    CASTLES_SHORT,
    PASS,
    NUMBER,
    NAG,
    OPEN,
    CLOSE,
    GAME_RESULT
} LexemeKind;

/* Half a cache line. */
typedef struct {
    uint64_t key;
    union {
        Squares origins[2]; /* for each side: whence the move could come on an empty board */
        int32_t value;      /* a NAG, or the ply that a number states, from 2 for "1." */
    };
    uint8_t kind, piece, to, mark;
    int8_t if_capture, if_pawn; /* all bits, or none */
    uint16_t length : 4;        /* for a move: with its check mark and any suffix */
    uint16_t san_length : 3, promotion : 3, suffix : 3 /* the NAG for "!?" and its like */;
    uint16_t states_origin : 1, usual : 1 /* SAN, with at most a "+", and then white space */;
} Lexeme;

HOT bool is_move(const Lexeme *lexeme) { return lexeme->kind >= SAN && lexeme->kind <= PASS; }

enum { LEXICON_BITS = 16, LEXEMES = 1 << 14, USUAL_PLIES = 512 };
typedef struct {
    uint16_t slots[1 << LEXICON_BITS]; /* by hash: an index into `known`, or 0 */
    Lexeme known[LEXEMES], other;      /* in the order met, so that the common ones share cache lines */
    int count;
    uint64_t numbers[USUAL_PLIES]; /* the key of the number for each ply, once it has been seen */
} Lexicon;                         /* starts zeroed */

/* Eight bytes of text, up to and including the first white space. */
HOT uint64_t token_key(Text at, uint64_t *spaces) {
    uint64_t word = load_word(at);
    *spaces = bytes_below(word, ' ' + 1);
    return (word & (*spaces ^ (*spaces - 1)));
}

HOT size_t slot_for_key(uint64_t key) { return (size_t)(key * 0x9E3779B97F4A7C15 >> (64 - LEXICON_BITS)); }

const Lexeme *lexeme_at(Lexicon *lexicon, Text at, Text end);

#endif
