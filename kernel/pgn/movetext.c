/* Replays clean movetext in one pass, and may write it in export format as it goes. */
#include "sprint.h"

/* `line` is the innermost open one. */
typedef struct {
    Cursor cursor;
    Game *game;
    const Reading *reading;
    Line *line;
    bool inked; /* this line is written */
} Replay;

/* Finds any legal move that a token names. */
static bool find_move(const Board *board, const Lexeme *lexeme, Move *found) {
    *found = NULL_MOVE;
    if (lexeme->kind == PASS) return !in_check(board);
    if (lexeme->kind >= CASTLES_LONG) return (*found = castling_move(board, lexeme->kind == CASTLES_SHORT));
    int to = lexeme->to, kind = lexeme->promotion, us = board->turn;
    if (lexeme->piece == PAWN && lexeme->if_capture && bit(to) == board->en_passant)
        kind = EN_PASSANT;
    else if (board->sides[us] & bit(to) ||
             (board->on[to] ? lexeme->piece == PAWN && !lexeme->if_capture : lexeme->if_capture))
        return false;
    for (Squares origins = lexeme->origins[us] & board->pieces[lexeme->piece] & board->sides[us]; origins;) {
        Move move = make_move(pop_lowest(&origins), to, kind);
        if (tables.between[to][move_from(move)] & occupied_squares(board) || !is_legal(board, move)) continue;
        if (*found) return false;
        *found = move;
    }
    return *found;
}

static bool read_move(Replay *replay, const Lexeme *lexeme) {
    Cursor *cursor = &replay->cursor;
    Board *board = &cursor->board;
    Move move;
    if (cursor->count == cursor->most || !find_move(board, lexeme, &move)) return false;
    if (move == NULL_MOVE && replay->reading->refuse_null) return false;
    if (cursor->comments) cursor->comments[cursor->count] = (Slice){0};
    replay->game->moves[cursor->count++] = move;
    cursor->stage = AFTER_MOVE;

    if (replay->inked && (board->turn == WHITE || !cursor->numbered))
        pen_move_number(&cursor->pen, board->fullmove, board->turn);
    char *out = replay->inked ? write_san(board, move, cursor->pen.at) : NULL;
    play(board, move);
    char mark = out || lexeme->mark ? check_mark(board) : 0;
    if (lexeme->mark && (!mark || (lexeme->mark == '#' && mark != '#'))) return false;
    if (!out) return true;
    *out = mark;
    pen_token(&cursor->pen, out + (mark != 0));
    cursor->numbered = !(lexeme->suffix && replay->reading->layout->nags);
    if (!cursor->numbered) pen_nag(&cursor->pen, lexeme->suffix);
    return true;
}

/* The closing brace of a clean comment. */
static Text comment_end(Text start, Text end) {
    bool ascii = true;
    for (Text at = start; at < end;) {
        uint64_t stops = end - at < 16 ? 1 : comment_stops(at);
        at += stops ? lowest(stops) : 16;
        if (!stops) continue;
        if (*at == '}') return ascii || is_utf8(start, at) ? at : NULL;
        if (*at == 0x7F || (*at < ' ' && !is_space(*at))) return NULL;
        ascii &= *at < 0x80;
        Text next = *at < ' ' ? skip_spaces(at, end) : at + 1;
        /* Perhaps a tag, which the splitter takes for the next game. */
        if (*at < ' ' && end - next > 1 && next[0] == '[' && next[1] != '%') return NULL;
        at = next;
    }
    return NULL;
}

static bool read_comment(Replay *replay) {
    Cursor *cursor = &replay->cursor;
    Text text = cursor->at + 1, close = comment_end(text, cursor->end);
    if (!close || close - text > MAX_COMMENT) return false;
    cursor->at = close + 1;
    if ((text = skip_spaces(text, close)) == close) return true;
    while (is_space(close[-1])) close--;
    if (cursor->stage == AFTER_MOVE) cursor->stage = AFTER_COMMENT;
    if (cursor->stage == AFTER_VARIATION) cursor->stage = BEFORE_MOVE;
    if (cursor->comments && cursor->stage == AFTER_COMMENT) {
        Slice *kept = &cursor->comments[cursor->count - 1];
        if (!kept->at) kept->at = text;
        kept->length = (size_t)(close - kept->at);
    }
    if (!replay->inked || !replay->reading->layout->comments) return true;
    if (!pen_reserve(&cursor->pen, (size_t)(close - text))) return false;
    pen_comment(&cursor->pen, text, close);
    cursor->numbered = false;
    return true;
}

static bool open_variation(Replay *replay) {
    Cursor *cursor = &replay->cursor;
    Line *line = replay->line, *main_line = replay->game->lines;
    bool on_first_move = line != main_line && cursor->count == line->first + 1;
    if (cursor->stage == AT_START || cursor->stage == BEFORE_MOVE || on_first_move) return false;
    if (line == main_line + MAX_DEPTH || cursor->count > 3 * MAX_PLIES) return false;
    while (line->played < cursor->count - 1) play(&line->board, replay->game->moves[line->played++]);
    *++replay->line = (Line){line->board, cursor->board, cursor->count, cursor->count};
    cursor->board = line->board;
    cursor->most = cursor->count + MAX_PLIES;
    cursor->stage = AT_START;
    replay->inked = replay->inked && replay->reading->layout->variations;
    if (replay->inked) pen_open_variation(&cursor->pen), cursor->numbered = false;
    return true;
}

static bool close_variation(Replay *replay) {
    Cursor *cursor = &replay->cursor;
    Line *line = replay->line, *main_line = replay->game->lines;
    if (line == main_line || cursor->stage == AT_START || cursor->stage == BEFORE_MOVE) return false;
    if (replay->inked) pen_close_variation(&cursor->pen), cursor->numbered = false;
    cursor->board = line->resume;
    cursor->count = line->first;
    cursor->most = (--replay->line)->first + MAX_PLIES;
    cursor->stage = AFTER_VARIATION;
    if (replay->line == main_line) replay->inked = replay->reading->layout;
    return true;
}

static bool read_token(Replay *replay, const Lexeme *lexeme) {
    Cursor *cursor = &replay->cursor;
    cursor->at += lexeme->length;
    switch (lexeme->kind) {
    case NUMBER: return lexeme->value == 2 * cursor->board.fullmove + cursor->board.turn;
    case OPEN: return open_variation(replay);
    case CLOSE: return close_variation(replay);
    case NAG:
        if (replay->inked && replay->reading->layout->nags)
            pen_nag(&cursor->pen, lexeme->value), cursor->numbered = false;
        return cursor->stage == AFTER_MOVE;
    default: return is_move(lexeme) && read_move(replay, lexeme);
    }
}

static bool result_fits(const Game *game, const Board *last) {
    Slice tag = game->tags.known[RESULT];
    if (tag.at && !same_slice(tag, game->tags.result)) return false;
    if (game->tags.result.length == 1 || has_legal_move(last)) return true;
    return same_slice(game->tags.result, slice_of(!in_check(last)       ? "1/2-1/2"
                                                  : last->turn == WHITE ? "0-1"
                                                                        : "1-0"));
}

static Text finish(Replay *replay, size_t result_length) {
    Cursor *cursor = &replay->cursor;
    Game *game = replay->game;
    game->tags.result = (Slice){cursor->at, result_length};
    game->plies = cursor->count;
    if (replay->line != game->lines || cursor->stage == BEFORE_MOVE || !result_fits(game, &cursor->board))
        return NULL;
    if (replay->inked) {
        Pen *pen = &cursor->pen;
        pen_token(pen, (char *)memcpy(pen->at, cursor->at, result_length) + result_length);
        memcpy(pen->at++ - 1, "\n\n", 2);
        pen_sync(pen);
    }
    return cursor->at + result_length;
}

typedef void Sprint(Cursor *cursor, Game *game);
static void sprint_only(Cursor *cursor, Game *game) { sprint(cursor, game, false); }
static void sprint_writing(Cursor *cursor, Game *game) { sprint(cursor, game, true); }

/* The same code, compiled again for processors with bit-manipulation instructions. */
#ifdef WITH_BMI
WITH_BMI static void bmi_sprint_only(Cursor *cursor, Game *game) { sprint(cursor, game, false); }
WITH_BMI static void bmi_sprint_writing(Cursor *cursor, Game *game) { sprint(cursor, game, true); }
#endif

static Sprint *sprint_for(bool writing) {
#ifdef WITH_BMI
    if (has_bmi()) return writing ? bmi_sprint_writing : bmi_sprint_only;
#endif
    return writing ? sprint_writing : sprint_only;
}

Text read_movetext(Game *game, Text at, Text end, const Reading *reading) {
    const Layout *layout = reading->layout;
    Replay replay = {
        {.board = game->start, .at = at, .end = end, .most = MAX_PLIES}, game, reading, game->lines, layout};
    Cursor *cursor = &replay.cursor;
    game->lines[0].board = game->start;
    game->lines[0].first = game->lines[0].played = 0;
    cursor->pen = (Pen){.out = reading->out,
                        .width = layout ? (size_t)layout->width : 0,
                        .comments = layout && layout->comments};
    if (layout && !pen_open(&cursor->pen, 0, 0)) return NULL;
    for (;;) {
        cursor->at = skip_spaces(cursor->at, end);
        cursor->comments = reading->keep_comments && replay.line == game->lines ? game->comments : NULL;
        sprint_for(replay.inked)(cursor, game);
        if (cursor->illegal || (cursor->at = skip_spaces(cursor->at, end)) == end) return NULL;
        if (layout && !pen_reserve(&cursor->pen, 0)) return NULL;
        const Lexeme *lexeme = *cursor->at == '{' ? NULL : lexeme_at(&game->lexicon, cursor->at, end);
        if (lexeme && lexeme->kind == GAME_RESULT) return finish(&replay, lexeme->length);
        if (!(lexeme ? read_token(&replay, lexeme) : read_comment(&replay))) return NULL;
    }
}
