#include "board.h"

Tables tables;
Board initial_board;

static Squares step(int square, int files, int ranks) {
    int file = (square & 7) + files, rank = (square >> 3) + ranks;
    return file < 0 || file > 7 || rank < 0 || rank > 7 ? 0 : bit(rank * 8 + file);
}

/* The squares along a line, both ways, up to and including the first blocker. */
static Squares slide(int square, int files, int ranks, Squares occupied) {
    Squares reach = 0;
    for (int way = -1; way <= 1; way += 2)
        for (int distance = 1; distance < 8; distance++) {
            Squares next = step(square, way * files * distance, way * ranks * distance);
            reach |= next;
            if (next & occupied) break;
        }
    return reach;
}

static void fill_between(int from, int files, int ranks) {
    Squares passed = 0;
    for (int distance = 1; step(from, files * distance, ranks * distance); distance++) {
        int to = from + distance * (files + 8 * ranks);
        tables.between[from][to] = passed;
        passed |= bit(to);
    }
}

void board_init(void) {
    for (int square = 0; square < 64; square++) {
        tables.diagonal[square] = slide(square, 1, 1, 0);
        tables.antidiagonal[square] = slide(square, 1, -1, 0);
        tables.pawn[WHITE][square] = step(square, -1, 1) | step(square, 1, 1);
        tables.pawn[BLACK][square] = step(square, -1, -1) | step(square, 1, -1);
        for (int files = -2; files <= 2; files++)
            for (int ranks = -2; ranks <= 2; ranks++) {
                int distance = files * files + ranks * ranks;
                if (distance == 5) tables.knight[square] |= step(square, files, ranks);
                if (distance == 1 || distance == 2) tables.king[square] |= step(square, files, ranks);
            }
    }
    for (int place = 0; place < 8; place++)
        for (int inner = 0; inner < 64; inner++) {
            Squares on_file = 0;
            for (int rank = 1; rank < 7; rank++) on_file |= (Squares)(inner >> (rank - 1) & 1) << rank * 8;
            tables.rank_reach[place][inner] = slide(place, 1, 0, (Squares)inner << 1) * FILE_A;
            tables.file_reach[place][file_index(on_file)] = slide(place * 8, 0, 1, on_file);
        }
    for (int square = 0; square < 64; square++) {
        for (int piece = PAWN; piece <= KING; piece++)
            for (int side = WHITE; side <= BLACK; side++)
                tables.threats[side][square][piece] = attacks_of(piece, side, square, 0);
        tables.between[square][64] = ALL_SQUARES;
        for (int way = 0; way < 9; way++)
            if (way != 4) fill_between(square, way % 3 - 1, way / 3 - 1);
    }
    static const char start[] = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    fen_read(&initial_board, (const uint8_t *)start, sizeof start - 1, false);
}

static void toggle(Board *board, int side, int piece, int square) {
    board->pieces[piece] ^= bit(square);
    board->sides[side] ^= bit(square);
    board->on[square] ^= (uint8_t)piece;
}

void play_special(Board *board, Move move) {
    int us = board->turn, from = move_from(move), to = move_to(move), kind = move_kind(move);
    if (move != NULL_MOVE && kind < CASTLE) {
        play_plain(board, from, to, PAWN);
        if (kind == EN_PASSANT) {
            toggle(board, !us, PAWN, to ^ 8);
        } else {
            toggle(board, us, PAWN, to);
            toggle(board, us, kind, to);
        }
        return;
    }
    if (move != NULL_MOVE) {
        int home = from & 56, kingside = to > from;
        toggle(board, us, KING, from);
        toggle(board, us, ROOK, kind == CASTLE_960 ? to : home + 7 * kingside);
        toggle(board, us, KING, home + (kingside ? 6 : 2));
        toggle(board, us, ROOK, home + (kingside ? 5 : 3));
        board->castling &= ~rank_of(from);
    }
    board->en_passant = 0;
    board->halfmoves++;
    board->fullmove += us;
    board->turn = !us;
}

/* The squares from one to another on a rank, with both ends. */
static Squares span(int one, int other) {
    int low = one < other ? one : other, high = one ^ other ^ low;
    return (bit(high) - bit(low)) | bit(high);
}

Move castling_move(const Board *board, bool kingside) {
    int us = board->turn, king = king_square(board, us), home = 56 * us;
    Squares rooks = board->castling & rank_of(home) & (kingside ? ~(bit(king) - 1) : bit(king) - 1);
    if (!rooks) return NULL_MOVE;
    int rook = lowest(rooks), king_to = home + (kingside ? 6 : 2), rook_to = home + (kingside ? 5 : 3);
    Squares others = occupied_squares(board) ^ bit(king) ^ bit(rook), walk = span(king, king_to);
    if (others & (walk | span(rook, rook_to))) return NULL_MOVE;
    Squares theirs = board->sides[!us];
    while (walk)
        if (in_danger(board->pieces, pop_lowest(&walk), us, theirs, others | bit(rook))) return NULL_MOVE;
    /* In Chess960 the rook may have shielded the king's new square. */
    if (board->chess960 && in_danger(board->pieces, king_to, us, theirs, others | bit(rook_to)))
        return NULL_MOVE;
    return board->chess960 ? make_move(king, rook, CASTLE_960) : make_move(king, king_to, CASTLE);
}

bool is_legal(const Board *board, Move move) {
    int from = move_from(move), to = move_to(move), us = board->turn;
    Squares taken = bit(move_kind(move) == EN_PASSANT ? to ^ 8 : to);
    Squares occupied = (occupied_squares(board) & ~bit(from) & ~taken) | bit(to);
    int king = board->on[from] == KING ? to : king_square(board, us);
    return !in_danger(board->pieces, king, us, board->sides[!us] & ~taken, occupied);
}

Squares legal_en_passant(const Board *board) {
    if (!board->en_passant) return 0;
    int to = lowest(board->en_passant), us = board->turn;
    for (Squares pawns = tables.pawn[!us][to] & board->pieces[PAWN] & board->sides[us]; pawns;)
        if (is_legal(board, make_move(pop_lowest(&pawns), to, EN_PASSANT))) return board->en_passant;
    return 0;
}

HOT Squares targets_of(const Board *board, int from, Squares occupied) {
    int us = board->turn, piece = board->on[from];
    if (piece != PAWN) return attacks_of(piece, us, from, occupied) & ~board->sides[us];
    Squares one = (us == WHITE ? bit(from) << 8 : bit(from) >> 8) & ~occupied;
    Squares two = us == WHITE ? (one & RANK_1 << 16) << 8 : (one & RANK_1 << 40) >> 8;
    return one | (two & ~occupied) | (tables.pawn[us][from] & (board->sides[!us] | board->en_passant));
}

/* Pieces whose moves may leave the king attacked: all in check, else the king and the pinned. */
static Squares risky_movers(const Board *board, Squares occupied) {
    if (in_check(board)) return ALL_SQUARES;
    int us = board->turn, king = king_square(board, us);
    Squares shields = (bishop_reach(king, occupied) | rook_reach(king, occupied)) & board->sides[us];
    return bit(king) | (attackers(board, !us, king, occupied ^ shields) ? shields : 0);
}

HOT int generate(const Board *board, Squares origins, Squares wanted, Move *moves, bool first_only) {
    Squares occupied = occupied_squares(board), risky = risky_movers(board, occupied);
    int count = 0, king = king_square(board, board->turn);
    Squares checkers = attackers(board, !board->turn, king, occupied);
    Squares useful =
        checkers ? checkers | tables.between[king][lowest(checkers)] | board->en_passant : ALL_SQUARES;
    for (Squares movers = board->sides[board->turn] & origins; movers;) {
        int from = pop_lowest(&movers);
        bool pawn = board->on[from] == PAWN;
        Squares targets = targets_of(board, from, occupied) & wanted & (useful | all_if(from == king));
        while (targets && count < MAX_MOVES - 6) {
            int to = pop_lowest(&targets), kind = pawn && bit(to) == board->en_passant ? EN_PASSANT : PLAIN;
            Move move = make_move(from, to, kind);
            if ((kind || risky & bit(from)) && !is_legal(board, move)) continue;
            if (first_only) return 1;
            if (pawn && bit(to) & (RANK_1 | RANK_8))
                for (int piece = QUEEN; piece >= KNIGHT; piece--) moves[count++] = make_move(from, to, piece);
            else
                moves[count++] = move;
        }
    }
    for (int kingside = 0; kingside < 2 && board->castling && origins & bit(king); kingside++) {
        Move move = castling_move(board, kingside);
        if (move && first_only) return 1;
        if (move) moves[count++] = move;
    }
    return count;
}

int legal_moves(const Board *board, Move *moves) {
    return generate(board, ALL_SQUARES, ALL_SQUARES, moves, false);
}

int legal_moves_within(const Board *board, Squares origins, Squares targets, Move *moves) {
    return generate(board, origins, targets, moves, false);
}

bool has_legal_move(const Board *board) {
    int king = king_square(board, board->turn);
    Squares unpinned = board->pieces[PAWN] & board->sides[board->turn] & ~tables.threats[WHITE][king][QUEEN];
    Squares ahead = board->turn == WHITE ? unpinned << 8 : unpinned >> 8;
    if (ahead & ~occupied_squares(board) && !in_check(board)) return true;
    for (Squares steps = tables.king[king] & ~board->sides[board->turn]; steps;)
        if (is_legal(board, make_move(king, pop_lowest(&steps), PLAIN))) return true;
    return generate(board, ALL_SQUARES, ALL_SQUARES, NULL, true);
}

uint64_t board_hash(const Board *board) {
    const Squares *pieces = board->pieces;
    uint64_t hash = mix((uint64_t)board->turn, board->castling | legal_en_passant(board));
    hash = mix(hash, board->sides[WHITE]);
    hash = mix(hash, pieces[PAWN] | pieces[BISHOP] | pieces[QUEEN]);
    hash = mix(hash, pieces[KNIGHT] | pieces[BISHOP] | pieces[KING]);
    return mix(hash, pieces[ROOK] | pieces[QUEEN] | pieces[KING]);
}

uint64_t perft(const Board *board, int depth) {
    if (depth <= 0) return 1;
    Move moves[MAX_MOVES];
    int count = legal_moves(board, moves);
    if (depth == 1) return (uint64_t)count;
    uint64_t nodes = 0;
    for (int i = 0; i < count; i++) {
        Board next = *board;
        play(&next, moves[i]);
        nodes += perft(&next, depth - 1);
    }
    return nodes;
}
