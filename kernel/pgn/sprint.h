/* The inner loop of the clean-PGN path: a run of the usual plies, each a number, a plain move that
   one piece fits, and a short comment. It stops before anything else, which movetext.c then reads.
   The run is cut into tokens first and played afterwards, so that its table look-ups overlap. */
#ifndef MOVETEXT_SPRINT_H
#define MOVETEXT_SPRINT_H

#include "pen.h"

enum {
    SPRINT_PLIES = 128,
    SPRINT_COMMENT = 64 /* bytes */,
    PLY_ROOM = 128 /* more than a ply reads or writes */
};

/* What came last. The tree keeps a move's NAGs, then comments, then variations, and any other order
   is left to the general reader. */
typedef enum { AT_START, AFTER_MOVE, AFTER_COMMENT, AFTER_VARIATION, BEFORE_MOVE } Stage;

/* Where reading stands. The board's halfmove clock is not kept, as no output needs it. */
typedef struct {
    Board board;
    Pen pen;
    Text at, end;
    int count, most; /* of the game's moves */
    Slice *comments; /* where to keep those of this line, if anywhere */
    Stage stage;
    bool numbered; /* Black's move needs no number */
    bool illegal;
} Cursor;

/* One ply of text: a number up to `move`, if any; the move up to `comment`; a comment, if any. */
typedef struct {
    const Lexeme *san;
    Text start, move, comment;
} Ply;

/* The part of a cursor that changes at every ply, apart so that it can stay in registers. */
typedef struct {
    Squares sides[2], touched, en_passant;
    Pen pen;
    bool numbered;
} Stride;

HOT uint32_t comment_stops(Text at) { return equal_in_16(at, '}') | unprintable_in_16(at); }

/* Skips a comment only if it is as export format would write it: "{ text } ", on one line. */
HOT Text skip_comment(Text start, size_t width, const bool writing) {
    Text text = start + 2;
    uint64_t stops = comment_stops(text) | (uint64_t)comment_stops(text + 16) << 16;
    if (RARELY(!stops) && !(stops = (uint64_t)comment_stops(text + 32) << 32)) return start;
    Text close = text + lowest(stops);
    if (RARELY(*close != '}' || !is_space(close[1]) || start[1] != ' ' || *text == ' ' || close == text))
        return start;
    if (writing) {
        uint64_t spaces = 0;
        for (int i = 0; i < 3; i++) spaces |= (uint64_t)equal_in_16(text + 16 * i, ' ') << 16 * i;
        if (RARELY(spaces & spaces >> 1 & (stops ^ (stops - 1)) || close[-1] != ' ' ||
                   (size_t)(close - start) >= width))
            return start;
    }
    return close + 2;
}

/* Returns the entry after the last ply, which holds only where the run ends. */
HOT Ply *cut_plies(const Cursor *cursor, const Lexicon *lexicon, Ply *ply, const bool writing) {
    const uint64_t *number = lexicon->numbers + 2 * cursor->board.fullmove + cursor->board.turn;
    Text at = cursor->at, last = cursor->end - PLY_ROOM;
    for (const Ply *full = ply + SPRINT_PLIES; (ply->start = at) < last && ply < full; ply++, number++) {
        uint64_t spaces, key = token_key(at, &spaces);
        if (key == *number && key) key = token_key(at += lowest(spaces) / 8 + 1, &spaces);
        const Lexeme *san = ply->san = &lexicon->known[lexicon->slots[slot_for_key(key)]];
        if (RARELY(san->key != key || !san->usual || (writing && san->states_origin))) break;
        if (writing) ply->move = at;
        ply->comment = at += lowest(spaces) / 8 + 1;
        if (*at == '{') at = skip_comment(at, cursor->pen.width, writing);
    }
    return ply;
}

HOT bool attacked(const Board *board, const Stride *stride, const int side) {
    return king_in_danger(board->pieces, stride->sides[side], stride->sides[!side], side);
}

/* Finds the move from its target backwards, and plays it, even if it leaves the king attacked. */
HOT bool play_usual(Board *board, Stride *stride, const Lexeme *san, Move *move, const int us) {
    int to = san->to, piece = san->piece;
    Squares ours = stride->sides[us], theirs = stride->sides[!us], occupied = ours | theirs, target = bit(to);
    Squares origin = san->origins[us] & board->pieces[piece] & ours;
    if (RARELY(several(origin))) {
        for (Squares rest = origin; rest; rest &= rest - 1)
            origin ^= rest & ~(rest - 1) & all_if(tables.between[to][lowest(rest)] & occupied);
        if (several(origin)) return false;
    }
    if (RARELY(!origin)) return false;
    int from = lowest(origin);
    Squares passed = tables.between[to][from], capture = (Squares)san->if_capture;
    if (RARELY((passed & occupied) | (target & (((ours & ~capture) | theirs) ^ capture)))) return false;

    Squares path = origin | target;
    board->pieces[board->on[to]] ^= target;
    board->pieces[piece] ^= path;
    board->on[from] = NO_PIECE;
    board->on[to] = (uint8_t)piece;
    stride->sides[us] = ours ^ path;
    stride->sides[!us] = theirs & ~target;
    stride->touched |= path;
    stride->en_passant = passed & (Squares)san->if_pawn;
    *move = make_move(from, to, PLAIN);
    return true;
}

HOT void write_ply(Stride *stride, const Ply *ply, int number, char mark, const int us) {
    Pen *pen = &stride->pen;
    if (us == WHITE || !stride->numbered) {
        if (ply->move != ply->start)
            pen_token(pen, (char *)memcpy(pen->at, ply->start, 8) + (ply->move - ply->start - 1));
        else
            pen_move_number(pen, number, us);
    }
    char *out = (char *)memcpy(pen->at, ply->move, 8) + ply->san->san_length;
    *out = mark;
    pen_token(pen, out + (mark != 0));
    stride->numbered = ply->comment == ply[1].start || !pen->comments;
    if (!stride->numbered)
        pen_token(pen,
                  (char *)memcpy(pen->at, ply->comment, SPRINT_COMMENT) + (ply[1].start - ply->comment - 1));
}

/* The side is a constant in each copy of this function. */
HOT bool take_ply(Cursor *cursor, Stride *stride, const Ply *ply, const Ply *end, Move *move, int number,
                  const int us, const bool writing) {
    Board *board = &cursor->board;
    if (RARELY(!play_usual(board, stride, ply->san, move, us))) return false;
    bool check = (writing || RARELY(ply->san->mark)) && attacked(board, stride, !us);
    if (RARELY(attacked(board, stride, us) || (ply->san->mark && !check))) return !(cursor->illegal = true);
    char mark = 0;
    if (writing && RARELY(check)) {
        board->sides[WHITE] = stride->sides[WHITE], board->sides[BLACK] = stride->sides[BLACK];
        board->en_passant = stride->en_passant, board->turn = !us;
        /* If a move follows a mate, the game is refused anyway. */
        mark = ply + 1 < end || has_legal_move(board) ? '+' : '#';
    }
    if (writing) write_ply(stride, ply, number, mark, us);
    return true;
}

HOT void sprint(Cursor *cursor, Game *game, const bool writing) {
    Board *board = &cursor->board;
    if (2 * board->fullmove + SPRINT_PLIES >= USUAL_PLIES || cursor->most - cursor->count < SPRINT_PLIES)
        return;
    if (cursor->end - cursor->at < PLY_ROOM) return;
    if (writing && (cursor->pen.glued || !pen_reserve(&cursor->pen, SPRINT_PLIES * PLY_ROOM))) return;
    Ply plies[SPRINT_PLIES + 1];
    const Ply *ply = plies, *end = cut_plies(cursor, &game->lexicon, plies, writing);
    if (ply == end) return;

    Stride stride = {
        {board->sides[WHITE], board->sides[BLACK]}, 0, board->en_passant, cursor->pen, cursor->numbered};
    Squares white_king = board->pieces[KING] & board->sides[WHITE],
            black_king = board->pieces[KING] ^ white_king;
    Move *move = game->moves + cursor->count;
    int turn = board->turn, number = board->fullmove;
    for (bool white = turn == WHITE; ply < end; white = true, number++) {
        if (white && !take_ply(cursor, &stride, ply, end, move++, number, WHITE, writing)) break;
        if ((ply += white) == end || !take_ply(cursor, &stride, ply, end, move++, number, BLACK, writing))
            break;
        ply++;
    }
    int count = (int)(ply - plies);
    if (!count) return;
    for (int i = 0; cursor->comments && i < count; i++)
        cursor->comments[cursor->count + i] =
            (Slice){plies[i].comment, (size_t)(plies[i + 1].start - plies[i].comment)};
    board->castling &= ~(stride.touched | (RANK_1 & all_if(stride.touched & white_king)) |
                         (RANK_8 & all_if(stride.touched & black_king)));
    board->sides[WHITE] = stride.sides[WHITE], board->sides[BLACK] = stride.sides[BLACK];
    board->en_passant = stride.en_passant;
    board->fullmove += (count + turn) / 2;
    board->turn = (count + turn) % 2;
    cursor->at = ply->start;
    cursor->count += count;
    cursor->stage = ply[-1].comment == ply->start ? AFTER_MOVE : AFTER_COMMENT;
    if (writing) cursor->pen = stride.pen, cursor->numbered = stride.numbered;
}

#endif
