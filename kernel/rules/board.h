/* The rules of standard chess and Chess960, on bitboards. */
#ifndef MOVETEXT_BOARD_H
#define MOVETEXT_BOARD_H

#include "../base/bits.h"

enum { WHITE, BLACK };
enum { NO_PIECE, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING };
enum { MAX_MOVES = 512, MAX_PLIES = 20000, MAX_FEN = 112 };

/* from | to << 6 | kind << 12. Its UCI text needs no board. Kinds KNIGHT to QUEEN promote. */
typedef uint16_t Move;
enum { NULL_MOVE = 0 };
enum { PLAIN = 0, EN_PASSANT = 1, CASTLE = 6 /* to the king's square */, CASTLE_960 = 7 /* to the rook's */ };

HOT Move make_move(int from, int to, int kind) { return (Move)(from | to << 6 | kind << 12); }
HOT int move_from(Move move) { return move & 63; }
HOT int move_to(Move move) { return move >> 6 & 63; }
HOT int move_kind(Move move) { return move >> 12 & 7; }
HOT bool is_castling(Move move) { return move_kind(move) >= CASTLE; }
HOT int promotion_of(Move move) {
    int kind = move_kind(move);
    return kind >= KNIGHT && kind <= QUEEN ? kind : NO_PIECE;
}

/* A playable position: one king a side, no pawn on an end rank, the waiting side not in check. */
typedef struct {
    Squares pieces[7]; /* by kind; slot NO_PIECE is scratch, so that captures need no branch */
    Squares sides[2];
    Squares castling;   /* rooks that may still castle */
    Squares en_passant; /* the square behind a pawn that just made a double step */
    uint8_t on[64];
    int32_t turn, halfmoves, fullmove, chess960;
} Board;

typedef struct {
    Squares rank_reach[8][64], file_reach[8][64];
    Squares diagonal[64], antidiagonal[64];
    Squares knight[64], king[64], pawn[2][64];
    Squares threats[2][64][8]; /* by side, square and piece: whence it attacks there on an empty board */
    Squares between[64][65];   /* the last of each row, for no square at all, is full */
} Tables;

extern Tables tables;
extern Board initial_board;

void board_init(void);
int legal_moves(const Board *board, Move *moves);
/* Those from and to these squares, and any castling if the king's is one of the former. */
int legal_moves_within(const Board *board, Squares origins, Squares targets, Move *moves);
bool has_legal_move(const Board *board);
bool is_legal(const Board *board, Move move); /* for a move that its piece could make on an open board */
Move castling_move(const Board *board, bool kingside); /* NULL_MOVE if illegal */
void play_special(Board *board, Move move);
Squares legal_en_passant(const Board *board);
uint64_t board_hash(const Board *board);
uint64_t perft(const Board *board, int depth);

bool fen_read(Board *board, const uint8_t *text, size_t length, bool chess960);
size_t fen_write(const Board *board, char *out);

/* Sliding moves by "kindergarten" multiplication: a line's six inner squares index a small table. */
HOT Squares line_reach(int square, Squares line, Squares occupied) {
    return line & tables.rank_reach[square & 7][((line & occupied) * (FILE_A << 1)) >> 58];
}

HOT Squares bishop_reach(int square, Squares occupied) {
    return line_reach(square, tables.diagonal[square], occupied) |
           line_reach(square, tables.antidiagonal[square], occupied);
}

HOT int file_index(Squares on_file_a) { return (int)((on_file_a * 0x0004081020408000) >> 58); }

HOT Squares rook_reach(int square, Squares occupied) {
    int file = square & 7;
    return (rank_of(square) & tables.rank_reach[file][occupied >> ((square & 56) + 1) & 63]) |
           tables.file_reach[square >> 3][file_index(occupied >> file & FILE_A)] << file;
}

HOT Squares attacks_of(int piece, int side, int square, Squares occupied) {
    switch (piece) {
    case PAWN: return tables.pawn[side][square];
    case KNIGHT: return tables.knight[square];
    case BISHOP: return bishop_reach(square, occupied);
    case ROOK: return rook_reach(square, occupied);
    case QUEEN: return bishop_reach(square, occupied) | rook_reach(square, occupied);
    default: return tables.king[square];
    }
}

HOT Squares occupied_squares(const Board *board) { return board->sides[WHITE] | board->sides[BLACK]; }
HOT int king_square(const Board *board, int side) { return lowest(board->pieces[KING] & board->sides[side]); }

HOT Squares attackers(const Board *board, int side, int square, Squares occupied) {
    const Squares *pieces = board->pieces;
    return board->sides[side] &
           ((tables.pawn[!side][square] & pieces[PAWN]) | (tables.knight[square] & pieces[KNIGHT]) |
            (tables.king[square] & pieces[KING]) |
            (bishop_reach(square, occupied) & (pieces[BISHOP] | pieces[QUEEN])) |
            (rook_reach(square, occupied) & (pieces[ROOK] | pieces[QUEEN])));
}

/* The squares whose pieces, of either side, would attack a king of this side there on an empty board. */
HOT Squares aiming_at(const Squares *pieces, int square, int side) {
    const Squares *threats = tables.threats[side][square];
    return (threats[PAWN] & pieces[PAWN]) | (threats[KNIGHT] & pieces[KNIGHT]) |
           (threats[BISHOP] & pieces[BISHOP]) | (threats[ROOK] & pieces[ROOK]) |
           (threats[QUEEN] & pieces[QUEEN]) | (threats[KING] & pieces[KING]);
}

/* Few pieces aim at a square, and the first two are tested without a branch on whether they are there. */
HOT bool any_unblocked(Squares aiming, const Squares *between, Squares occupied) {
    if (RARELY(!(between[lowest_or_64(aiming)] & occupied))) return true;
    aiming &= aiming - 1;
    do {
        if (RARELY(!(between[lowest_or_64(aiming)] & occupied))) return true;
    } while (RARELY(aiming &= aiming - 1));
    return false;
}

/* Cheaper than `attackers`. */
HOT bool in_danger(const Squares *pieces, int square, int side, Squares theirs, Squares occupied) {
    return any_unblocked(aiming_at(pieces, square, side) & theirs, tables.between[square], occupied);
}

HOT bool king_in_danger(const Squares *pieces, Squares ours, Squares theirs, int side) {
    return in_danger(pieces, lowest(pieces[KING] & ours), side, theirs, ours | theirs);
}

HOT bool king_attacked(const Board *board, int side) {
    return king_in_danger(board->pieces, board->sides[side], board->sides[!side], side);
}

HOT bool in_check(const Board *board) { return king_attacked(board, board->turn); }

HOT int victim_of(const Board *board, Move move) {
    if (move == NULL_MOVE || is_castling(move)) return NO_PIECE;
    return move_kind(move) == EN_PASSANT ? PAWN : board->on[move_to(move)];
}

HOT void play_plain(Board *board, int from, int to, int piece) {
    int us = board->turn, victim = board->on[to];
    Squares path = bit(from) | bit(to);
    board->pieces[victim] ^= bit(to);
    board->pieces[piece] ^= path;
    board->sides[us] ^= path;
    board->sides[!us] &= ~path;
    board->on[from] = NO_PIECE;
    board->on[to] = (uint8_t)piece;
    board->castling &= ~(path | (all_if(piece == KING) & (RANK_1 << 56 * us)));
    board->en_passant = bit((from + to) >> 1) & all_if((piece == PAWN) & ((from ^ to) == 16));
    board->halfmoves = (board->halfmoves + 1) * ((piece != PAWN) & (victim == NO_PIECE));
    board->fullmove += us;
    board->turn = !us;
}

HOT void play(Board *board, Move move) {
    if (RARELY(move == NULL_MOVE || move_kind(move) != PLAIN))
        play_special(board, move);
    else
        play_plain(board, move_from(move), move_to(move), board->on[move_from(move)]);
}

#endif
