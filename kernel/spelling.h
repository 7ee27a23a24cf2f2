/* Moves as text, and written moves matched against legal ones. */
#ifndef MOVETEXT_SPELLING_H
#define MOVETEXT_SPELLING_H

#include "board.h"

enum { MAX_SAN = 8 };
enum { NEEDS_FILE = 1, NEEDS_RANK = 2 };
enum { KINGSIDE = 1, QUEENSIDE = 2 };
enum { ANY_PROMOTION = 7 };

/* What a writer stated about a move; mirrors WrittenMove in notation/written.py. */
typedef struct {
    Squares origins, targets;
    int pieces; /* a bit for each kind; none, with no castling, for a null move */
    int promotion, victim, capture, check, castling, wing, victim_wing, relative;
} Written;

Squares rivals_of(const Board *board, Move move); /* like pieces that could legally go there too */
int origin_needed(Move move, Squares rivals);
char *write_san(const Board *board, Move move, char *out); /* without the check mark */
char check_mark(const Board *after);                       /* '+', '#' or 0 */
bool written_fits(const Written *written, int side, Move move, int piece, int victim);

HOT char *write_square(int square, char *out) {
    out[0] = (char)('a' + (square & 7));
    out[1] = (char)('1' + (square >> 3));
    return out + 2;
}

/* May touch five bytes. */
HOT char *write_uci(Move move, char *out) {
    write_square(move_to(move), write_square(move_from(move), out));
    if (RARELY(move == NULL_MOVE)) memcpy(out, "0000", 4);
    out[4] = "\0\0nbrq\0"[move_kind(move)];
    return out + 4 + (out[4] != 0);
}

#endif
