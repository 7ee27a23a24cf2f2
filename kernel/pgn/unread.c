/* The rest of a game, from a move of the main line that cannot be played. It is only looked through,
   to be sure that the general reader would have nothing else to say of it. */
#include "cursor.h"

enum { LONGEST_UNREAD = 1 << 15, LATEST_BAD_PLY = 4000, DEEPEST_UNREAD = 50, FOLLOWING_MOVES = 29 };

typedef struct {
    int depth;
    bool has_move, awaits_move;
} Rest;

static void keep_move(Cursor *cursor, const Lexeme *lexeme) {
    BadMove *bad = &cursor->game->bad;
    add_signs(cursor, signs_of(lexeme));
    if (bad->count > FOLLOWING_MOVES) return;
    memcpy(bad->moves + bad->length, cursor->at, lexeme->move_length);
    bad->length += lexeme->move_length;
    bad->moves[bad->length++] = ' ';
    bad->count++;
}

static bool pass_token(Cursor *cursor, Rest *rest, const Lexeme *lexeme) {
    if (is_move(lexeme)) {
        if (!rest->depth) keep_move(cursor, lexeme);
        rest->has_move = true, rest->awaits_move = false;
        return !(lexeme->flags & DASH);
    }
    if (rest->awaits_move) return false;
    switch (lexeme->kind) {
    case NUMBER: return rest->awaits_move = is_later_number(lexeme);
    case OPEN:
        if (!rest->has_move) return false;
        rest->has_move = false;
        return ++rest->depth < DEEPEST_UNREAD;
    case CLOSE: return rest->has_move && rest->depth-- > 0;
    default: return lexeme->kind == NAG;
    }
}

/* Moves the cursor to the result, and returns that or NO_RESULT. */
static int pass_rest(Cursor *cursor) {
    for (Rest rest = {0}; (cursor->at = skip_spaces(cursor->at, cursor->end)) < cursor->end;) {
        if (*cursor->at == '{') {
            Text close = comment_end(cursor->at + 1, cursor->end, &cursor->game->beyond_ascii);
            if (!close || memchr(cursor->at + 1, '{', (size_t)(close - cursor->at))) break;
            cursor->at = close + 1;
            continue;
        }
        const Lexeme *lexeme = lexeme_at(cursor->lexicon, cursor->at, cursor->end);
        if (lexeme->kind == GAME_RESULT && !rest.depth && !rest.awaits_move) return lexeme->value;
        if (!pass_token(cursor, &rest, lexeme)) break;
        cursor->at += lexeme->length;
    }
    return NO_RESULT;
}

static bool write_unread(Pen *pen, Text at, Text end) {
    static const char REMARK[] = "unread: ";
    Buffer text = {0};
    while (is_space(end[-1])) end--;
    buffer_add(&text, REMARK, sizeof REMARK - 1);
    for (; at < end; at++) buffer_add(&text, *at == '{' ? (Text) "(" : *at == '}' ? (Text) ")" : at, 1);
    bool room = !text.failed && pen_reserve(pen, text.length);
    if (room) pen_comment(pen, (Text)text.data, (Text)text.data + text.length);
    free(text.data);
    return room;
}

int read_unread(Cursor *cursor, const Lexeme *lexeme) {
    Game *game = cursor->game;
    Text start = cursor->awaits_move ? cursor->number : cursor->at;
    /* The general reader knows more meanings of a loose move, and puts comments before variations. */
    bool plain =
        lexeme->kind == TO_SQUARE ? !lexeme->loose && !(lexeme->flags & TWO_RANKS) : lexeme->kind != PASS;
    bool after_variation = cursor->stage == AFTER_VARIATION || cursor->stage == BEFORE_MOVE;
    if (!plain || (cursor->inked && after_variation) || cursor->board.chess960 || game->spelling.dash ||
        cursor->count > LATEST_BAD_PLY ||
        !add_fault(game, BAD_MOVE, (Slice){cursor->at, lexeme->move_length}, cursor->count + 1))
        return NO_RESULT;
    game->bad = (BadMove){.board = cursor->board, .signs = game->spelling.main_line};
    game->bad.signs.pieces |= signs_of(lexeme);
    game->bad.signs.promotions |= bit(lexeme->promotion_sign);
    int result = pass_rest(cursor);
    /* Without a capital, "bxc3" may be a bishop's move. */
    bool has_capital = game->spelling.main_line.pieces & ~(uint64_t)LONG_MOVES;
    if (result == NO_RESULT || !has_capital || cursor->at - start > LONGEST_UNREAD) return NO_RESULT;
    if (cursor->inked && cursor->pen.comments && !write_unread(&cursor->pen, start, cursor->at))
        return NO_RESULT;
    cursor->stage = AFTER_COMMENT;
    cursor->awaits_move = false;
    return result;
}
