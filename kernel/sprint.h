/* The inner loop of the clean-PGN path: a run of the usual plies, each a number, a plain move that
   one piece fits, and a short comment. It stops before anything else, which movetext.c then reads. */
#ifndef MOVETEXT_SPRINT_H
#define MOVETEXT_SPRINT_H

#include "pen.h"

enum { SPRINT_COMMENT = 64 /* bytes */, SPRINT_MARGIN = 192 /* more than a ply reads or writes */ };

/* What came last. The tree keeps a move's NAGs, then comments, then variations, and any other order
   is left to the general reader. */
typedef enum { AT_START, AFTER_MOVE, AFTER_COMMENT, AFTER_VARIATION, BEFORE_MOVE } Stage;

/* Where reading stands. The board's halfmove clock is not kept, as no output needs it. */
typedef struct {
    Board board;
    Pen pen;
    Text at, end;
    int count, most; /* of the game's moves */
    Stage stage;
    bool numbered; /* Black's move needs no number */
    bool illegal;
} Cursor;

/* The part of a cursor that changes at every ply, apart so that it can stay in registers. */
typedef struct {
    Text at, after_move;
    Move *move;
    Slice *comment;
    const uint64_t *number;
    Squares sides[2], touched, en_passant;
    Pen pen;
    bool numbered;
} Stride;

HOT bool attacked(const Board *board, const Stride *stride, const int side) {
    return king_in_danger(board->pieces, stride->sides[side], stride->sides[!side], side);
}

HOT uint32_t comment_stops(Text at) { return equal_in_16(at, '}') | unprintable_in_16(at); }

/* Takes a comment only if it is as export format would write it: "{ text } ", on one line. */
HOT void take_comment(Stride *stride, const bool writing, const bool keep_comments) {
    Text at = stride->at + 2;
    uint64_t stops = comment_stops(at) | (uint64_t)comment_stops(at + 16) << 16;
    if (RARELY(!stops) && !(stops = (uint64_t)comment_stops(at + 32) << 32)) return;
    size_t length = (size_t)lowest(stops) + 3;
    at += length - 3;
    if (RARELY(at[0] != '}' || !is_space(at[1]) || stride->at[2] == ' ' || stride->at[1] != ' ' ||
               length < 4))
        return;
    if (writing && stride->pen.comments) {
        uint64_t spaces = 0;
        for (int i = 0; i < 3; i++) spaces |= (uint64_t)equal_in_16(stride->at + 2 + 16 * i, ' ') << 16 * i;
        if (RARELY(spaces & spaces >> 1 & (stops ^ (stops - 1)) || at[-1] != ' ' ||
                   length > stride->pen.width))
            return;
        pen_token(&stride->pen, (char *)memcpy(stride->pen.at, stride->at, SPRINT_COMMENT) + length);
        stride->numbered = false;
    }
    if (keep_comments) stride->comment[-1] = (Slice){stride->at, length};
    stride->at = at + 2;
}

/* Finds the move from its target backwards, and plays it. The side is a constant in each copy. */
HOT bool take_ply(Cursor *cursor, Stride *stride, const Lexicon *lexicon, const int us, const bool writing,
                  const bool keep_comments) {
    Board *board = &cursor->board;
    Text at = stride->at, number = at;
    uint64_t spaces, key = token_key(at, &spaces);
    bool has_number = key == stride->number[us] && key;
    if (has_number) key = token_key(at += lowest(spaces) / 8 + 1, &spaces);
    const Lexeme *san = &lexicon->known[slot_for_key(key)];
    if (RARELY(san->key != key || !san->usual || (writing && san->states_origin))) return false;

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
    *stride->move++ = make_move(from, to, PLAIN);
    if (keep_comments) *stride->comment++ = (Slice){0};
    stride->after_move = stride->at = at + lowest(spaces) / 8 + 1;
    if (us == BLACK) stride->number += 2;
    if (RARELY(attacked(board, stride, us))) return !(cursor->illegal = true);

    bool check = writing && attacked(board, stride, !us);
    if (!writing && RARELY(san->mark) && !attacked(board, stride, !us)) return !(cursor->illegal = true);
    if (writing) {
        Pen *pen = &stride->pen;
        if (us == WHITE || !stride->numbered) {
            if (has_number)
                pen_token(pen, (char *)memcpy(pen->at, number, 8) + (at - number - 1));
            else
                pen_move_number(pen, (int)(stride->number - lexicon->numbers) / 2 - us, us);
        }
        char *out = (char *)memcpy(pen->at, at, 8) + san->san_length;
        if (RARELY(check | san->mark)) {
            if (!check) return !(cursor->illegal = true);
            board->sides[WHITE] = stride->sides[WHITE], board->sides[BLACK] = stride->sides[BLACK];
            board->en_passant = stride->en_passant, board->turn = !us;
            *out++ = has_legal_move(board) ? '+' : '#';
        }
        pen_token(pen, out);
        stride->numbered = true;
    }
    if (*stride->at == '{') take_comment(stride, writing, keep_comments);
    return true;
}

HOT void sprint(Cursor *cursor, Game *game, const bool writing, const bool keep_comments) {
    Board *board = &cursor->board;
    const Lexicon *lexicon = &game->lexicon;
    if (board->fullmove >= USUAL_PLIES / 2 || cursor->most - cursor->count < USUAL_PLIES) return;
    if (cursor->end - cursor->at < 2 * SPRINT_MARGIN ||
        (writing && (cursor->pen.glued || !pen_reserve(&cursor->pen, USUAL_PLIES * SPRINT_MARGIN))))
        return;
    Move *first = game->moves + cursor->count;
    Stride stride = {cursor->at,
                     NULL,
                     first,
                     keep_comments ? game->comments + cursor->count : NULL,
                     lexicon->numbers + 2 * board->fullmove,
                     {board->sides[WHITE], board->sides[BLACK]},
                     0,
                     board->en_passant,
                     cursor->pen,
                     cursor->numbered};
    int turn = board->turn;
    Squares white_king = board->pieces[KING] & board->sides[WHITE],
            black_king = board->pieces[KING] ^ white_king;
    Text last = cursor->end - 2 * SPRINT_MARGIN;
    if (turn == WHITE || take_ply(cursor, &stride, lexicon, BLACK, writing, keep_comments))
        while (stride.at < last && stride.number < lexicon->numbers + USUAL_PLIES &&
               take_ply(cursor, &stride, lexicon, WHITE, writing, keep_comments) &&
               take_ply(cursor, &stride, lexicon, BLACK, writing, keep_comments));
    int plies = (int)(stride.move - first);
    if (!plies) return;
    board->castling &= ~(stride.touched | (RANK_1 & all_if(stride.touched & white_king)) |
                         (RANK_8 & all_if(stride.touched & black_king)));
    board->sides[WHITE] = stride.sides[WHITE], board->sides[BLACK] = stride.sides[BLACK];
    board->en_passant = stride.en_passant;
    board->fullmove += (plies + turn) / 2;
    board->turn = (plies + turn) % 2;
    cursor->at = stride.at;
    cursor->count += plies;
    cursor->stage = stride.at == stride.after_move ? AFTER_MOVE : AFTER_COMMENT;
    if (writing) cursor->pen = stride.pen, cursor->numbered = stride.numbered;
}

#endif
