/* Archives repeat the same few thousand tokens, so they are remembered by their bytes. */
#ifndef MOVETEXT_LEXICON_H
#define MOVETEXT_LEXICON_H

#include "lexeme.h"

/* The number before a ply: "12." or "12...". */
typedef struct {
    uint64_t text;
    uint8_t length, spare_bits;
} Number;

enum { LEXEME_BITS = 12, USUAL_PLIES = 1024 };
typedef struct {
    Shape shapes[1 << SHAPE_BITS];    /* by hash */
    Squares origins[KING + 1][64][2]; /* for shapes; NO_PIECE stands for a pawn's step */
    struct {
        uint64_t key;
        Lexeme lexeme;
    } tokens[1 << LEXEME_BITS]; /* by hash */
    Lexeme other;
    Number numbers[USUAL_PLIES];
    Letters letters;
    bool strict;
} Lexicon; /* starts zeroed */

/* Forgets all that was learnt, unless it was with the same settings. A strict one knows no loose token. */
void open_lexicon(Lexicon *lexicon, const Letters *letters, bool strict);
const Lexeme *lexeme_at(Lexicon *lexicon, Text at, Text end);
/* Enters the shape of the move at `at`, which has eight bytes, if it has one. */
void learn_shape(Lexicon *lexicon, const Lexeme *lexeme, Text at);

#endif
