/* FEN in and out. The reader takes playable positions only; rules/defects.py says why one is not. */
#include <stdio.h>

#include "board.h"

static const char LETTERS[] = " PNBRQK pnbrqk";

typedef struct {
    const uint8_t *at, *end;
} Field;

static Field next_field(Field *rest) {
    while (rest->at < rest->end && *rest->at == ' ') rest->at++;
    Field field = {rest->at, rest->at};
    while (field.end < rest->end && *field.end != ' ') field.end++;
    rest->at = field.end;
    return field;
}

static bool is_just(Field field, char letter) { return field.end - field.at == 1 && *field.at == letter; }

static bool read_placement(Board *board, Field field) {
    int rank = 7, file = 0;
    for (const uint8_t *at = field.at; at < field.end; at++) {
        const char *letter = *at ? strchr(LETTERS, *at) : NULL;
        if (*at == '/' && file == 8 && rank > 0) {
            rank--, file = 0;
        } else if (*at >= '1' && *at <= '8' && file < 8 &&
                   (at == field.at || at[-1] == '/' || at[-1] > '8')) {
            file += *at - '0';
        } else if (letter && file < 8) {
            int index = (int)(letter - LETTERS), square = rank * 8 + file++;
            board->on[square] = (uint8_t)(index % 7);
            board->pieces[index % 7] |= bit(square);
            board->sides[index / 7] |= bit(square);
        } else {
            return false;
        }
    }
    return rank == 0 && file == 8 && !(board->pieces[PAWN] & (RANK_1 | RANK_8)) &&
           count_bits(board->pieces[KING] & board->sides[WHITE]) == 1 &&
           count_bits(board->pieces[KING] & board->sides[BLACK]) == 1;
}

/* A side's rooks on its home rank, on one wing of its king. */
static Squares wing_rooks(const Board *board, int side, bool kingside) {
    Squares below = bit(king_square(board, side)) - 1;
    return board->pieces[ROOK] & board->sides[side] & rank_of(56 * side) & (kingside ? ~below : below);
}

static Squares outermost(Squares rooks, bool kingside) {
    while (kingside && several(rooks)) rooks &= rooks - 1;
    return rooks & ~(rooks - 1);
}

static bool read_castling(Board *board, Field field) {
    if (is_just(field, '-')) return true;
    for (const uint8_t *at = field.at; at < field.end; at++) {
        int side = *at >= 'a', letter = *at | 32, king = king_square(board, side);
        bool by_file = letter >= 'a' && letter <= 'h';
        if (*at < 'A' || (!by_file && letter != 'k' && letter != 'q') || king >> 3 != 7 * side) return false;
        bool kingside = by_file ? letter - 'a' > (king & 7) : letter == 'k';
        Squares rooks = wing_rooks(board, side, kingside);
        Squares rook = by_file ? rooks & file_of(letter - 'a') : outermost(rooks, kingside);
        if (!rook || board->castling & rooks) return false;
        if (!board->chess960 && ((king & 7) != 4 || !(rook & (FILE_A | FILE_H)))) return false;
        board->castling |= rook;
    }
    return field.at < field.end;
}

static bool read_en_passant(Board *board, Field field) {
    if (is_just(field, '-')) return true;
    if (field.end - field.at != 2 || field.at[0] < 'a' || field.at[0] > 'h') return false;
    if (field.at[1] != (board->turn == WHITE ? '6' : '3')) return false;
    int square = field.at[0] - 'a' + 8 * (field.at[1] - '1');
    board->en_passant = bit(square);
    return !board->on[square] && !board->on[square ^ 24] &&
           board->pieces[PAWN] & board->sides[!board->turn] & bit(square ^ 8);
}

static bool read_counter(int32_t *counter, Field field) {
    if (field.end - field.at > 6) return false;
    if (field.at < field.end) *counter = 0;
    for (const uint8_t *at = field.at; at < field.end; at++) {
        if (*at < '0' || *at > '9') return false;
        *counter = *counter * 10 + (*at - '0');
    }
    return true;
}

bool fen_read(Board *board, const uint8_t *text, size_t length, bool chess960) {
    Field rest = {text, text + length};
    memset(board, 0, sizeof *board);
    board->chess960 = chess960;
    board->fullmove = 1;
    if (!read_placement(board, next_field(&rest))) return false;
    Field turn = next_field(&rest);
    if (!is_just(turn, 'w') && !is_just(turn, 'b')) return false;
    board->turn = is_just(turn, 'b');
    return read_castling(board, next_field(&rest)) && read_en_passant(board, next_field(&rest)) &&
           read_counter(&board->halfmoves, next_field(&rest)) &&
           read_counter(&board->fullmove, next_field(&rest)) && board->fullmove > 0 &&
           next_field(&rest).at == rest.end && !king_attacked(board, !board->turn);
}

/* X-FEN: K and Q for an outermost rook, else its file. */
static char *write_castling(const Board *board, char *out) {
    if (!board->castling) *out++ = '-';
    for (int side = WHITE; side <= BLACK; side++)
        for (int kingside = 1; kingside >= 0; kingside--) {
            Squares rooks = wing_rooks(board, side, kingside), rook = rooks & board->castling;
            if (!rook) continue;
            int letter = rook == outermost(rooks, kingside) ? "QK"[kingside] : 'A' + (lowest(rook) & 7);
            *out++ = (char)(letter | 32 * side);
        }
    return out;
}

size_t fen_write(const Board *board, char *out) {
    char *start = out;
    for (int rank = 7; rank >= 0; rank--) {
        for (int square = rank * 8; square < rank * 8 + 8; square++) {
            if (board->on[square])
                *out++ = LETTERS[board->on[square] + 7 * (board->sides[BLACK] >> square & 1)];
            else if (square & 7 && !board->on[square - 1])
                out[-1]++;
            else
                *out++ = '1';
        }
        *out++ = rank ? '/' : ' ';
    }
    *out++ = "wb"[board->turn];
    *out++ = ' ';
    out = write_castling(board, out);
    *out++ = ' ';
    Squares target = legal_en_passant(board);
    *out++ = target ? (char)('a' + (lowest(target) & 7)) : '-';
    if (target) *out++ = (char)('1' + (lowest(target) >> 3));
    size_t used = (size_t)(out - start);
    return used +
           (size_t)snprintf(out, MAX_FEN - used, " %d %d", (int)board->halfmoves, (int)board->fullmove);
}
