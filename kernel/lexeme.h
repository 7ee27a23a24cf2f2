/* One token of clean movetext, read without a board. Archives repeat the same few thousand, so
   tokens are remembered by their bytes. */
#ifndef MOVETEXT_LEXEME_H
#define MOVETEXT_LEXEME_H

#include "board.h"
#include "split.h"

typedef enum { UNCLEAN, SAN, PROMOTION, CASTLES_LONG, CASTLES_SHORT, PASS, NUMBER, SPACE, NAG, OPEN, CLOSE, GAME_RESULT } LexemeKind;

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
    uint16_t states_origin : 1, whole : 1 /* it is remembered, and white space follows */;
} Lexeme;

HOT bool is_move(const Lexeme *lexeme) { return lexeme->kind >= SAN && lexeme->kind <= PASS; }

enum { LEXICON_BITS = 14, USUAL_PLIES = 512 };
typedef struct {
    Lexeme known[1 << LEXICON_BITS], other;
    uint64_t numbers[USUAL_PLIES]; /* the key of the number for each ply, once it has been seen */
} Lexicon; /* starts zeroed */

const Lexeme *learn_lexeme(Lexicon *lexicon, Lexeme *slot, uint64_t key, Text at, Text end);

/* From a digit: skips the number that is due, which needs no search, if it stands here. */
HOT Text skip_number(const Lexicon *lexicon, int ply, Text at, Text end) {
    if (RARELY(end - at < 8 || ply >= USUAL_PLIES)) return at;
    uint64_t word = load_word(at), spaces = bytes_below(word, ' ' + 1);
    return (word & (spaces ^ (spaces - 1))) == lexicon->numbers[ply] ? at + lowest(spaces) / 8 + 1 : at;
}

/* `*next` becomes the start of the next token, or of more white space. */
HOT const Lexeme *lexeme_at(Lexicon *lexicon, Text at, Text end, Text *next) {
    uint64_t word = RARELY(end - at < 8) ? FILE_H : load_word(at), spaces = bytes_below(word, ' ' + 1);
    uint64_t key = word & (spaces ^ (spaces - 1));
    Lexeme *slot = &lexicon->known[key * 0x9E3779B97F4A7C15 >> (64 - LEXICON_BITS)];
    const Lexeme *lexeme = RARELY(slot->key != key) ? learn_lexeme(lexicon, spaces ? slot : NULL, key, at, end) : slot;
    /* The usual step does not wait for the table. */
    if (RARELY(!lexeme->whole))
        *next = at + lexeme->length;
    else
        *next = at + lowest(spaces) / 8 + 1;
    return lexeme;
}

#endif
