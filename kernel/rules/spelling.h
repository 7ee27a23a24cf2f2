/* Moves as text, and written moves matched against legal ones. */
#ifndef MOVETEXT_SPELLING_H
#define MOVETEXT_SPELLING_H

#include "board.h"

enum { MAX_SAN = 8 };
enum { NEEDS_FILE = 1, NEEDS_RANK = 2 };
enum { KINGSIDE = 1, QUEENSIDE = 2 };
enum { ANY_PROMOTION = 7 };

/* What a writer stated about a move; mirrors WrittenMove in rules/written.py. */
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
    static const char NAMES[] = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4"
                                "a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
    return (char *)memcpy(out, NAMES + 2 * square, 2) + 2;
}

HOT char *write_uci(Move move, char *out) {
    char *end = write_square(move_to(move), write_square(move_from(move), out));
    if (!RARELY((Move)(move - 1) >= 0xFFF)) return end;
    if (move == NULL_MOVE) memcpy(out, "0000", 4);
    if (promotion_of(move)) *end++ = "  nbrq"[promotion_of(move)];
    return end;
}

/* Each move is followed by a space. */
HOT char *write_uci_list(const Move *moves, int count, char *out) {
    for (const Move *end = moves + count; moves < end; moves++) {
        out = write_uci(*moves, out);
        *out++ = ' ';
    }
    return out;
}

#endif
