#include "spelling.h"

Squares rivals_of(const Board *board, Move move) {
    int from = move_from(move), to = move_to(move), piece = board->on[from];
    if (piece == PAWN || piece == KING) return 0;
    Squares rivals = (board->pieces[piece] & board->sides[board->turn]) ^ bit(from);
    if (rivals) rivals &= attacks_of(piece, WHITE, to, occupied_squares(board));
    for (Squares rest = rivals; rest;) {
        int rival = pop_lowest(&rest);
        if (!is_legal(board, make_move(rival, to, PLAIN))) rivals ^= bit(rival);
    }
    return rivals;
}

int origin_needed(Move move, Squares rivals) {
    if (!rivals) return 0;
    if (!(rivals & file_of(move_from(move)))) return NEEDS_FILE;
    return rivals & rank_of(move_from(move)) ? NEEDS_FILE | NEEDS_RANK : NEEDS_RANK;
}

char *write_san(const Board *board, Move move, char *out) {
    int from = move_from(move), to = move_to(move), piece = board->on[from];
    if (move == NULL_MOVE || is_castling(move)) {
        size_t length = move == NULL_MOVE ? 2 : to > from ? 3 : 5;
        memcpy(out, move == NULL_MOVE ? "--" : "O-O-O", length);
        return out + length;
    }
    bool capture = victim_of(board, move) != NO_PIECE;
    int origin = piece == PAWN ? capture * NEEDS_FILE : origin_needed(move, rivals_of(board, move));
    if (piece != PAWN) *out++ = " PNBRQK"[piece];
    if (origin & NEEDS_FILE) *out++ = (char)('a' + (from & 7));
    if (origin & NEEDS_RANK) *out++ = (char)('1' + (from >> 3));
    if (capture) *out++ = 'x';
    out = write_square(to, out);
    if (promotion_of(move)) {
        *out++ = '=';
        *out++ = " PNBRQK"[promotion_of(move)];
    }
    return out;
}

char check_mark(const Board *after) { return !in_check(after) ? 0 : has_legal_move(after) ? '+' : '#'; }

/* Castling is also written as the king's move in full: to its new square, or to the rook's. */
static bool castling_fits(const Written *written, Move move) {
    int from = move_from(move), to = move_to(move), home = from & 56;
    bool kingside = to > from;
    if (written->castling) return written->castling & (kingside ? KINGSIDE : QUEENSIDE);
    Squares rook = bit(move_kind(move) == CASTLE_960 ? to : home + 7 * kingside);
    Squares beyond_a_step = bit(home + (kingside ? 6 : 2)) & ~tables.king[from] & ~bit(from);
    return !written->relative && written->pieces >> KING & 1 && written->origins == bit(from) &&
           written->targets & (rook | beyond_a_step);
}

bool written_fits(const Written *written, int side, Move move, int piece, int victim) {
    if (move == NULL_MOVE) return !written->pieces && !written->castling;
    if (is_castling(move)) return castling_fits(written, move);
    int flip = written->relative && side == BLACK ? 56 : 0, promotion = promotion_of(move);
    if (!(written->targets >> (move_to(move) ^ flip) & 1) || !(written->pieces >> piece & 1)) return false;
    if (!(written->origins >> (move_from(move) ^ flip) & 1)) return false;
    if (written->victim && written->victim != victim) return false;
    /* A pawn's move with no origin, such as "e4", is a step unless it is marked as a capture. */
    if (piece == PAWN && victim && !written->capture && written->origins == ALL_SQUARES) return false;
    return written->promotion == promotion || written->promotion == ANY_PROMOTION;
}
