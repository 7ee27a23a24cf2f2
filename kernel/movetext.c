/* Replays clean movetext in one pass, and may write it in export format as it goes. */
#include "pen.h"

/* The usual move: SAN that one piece fits, found from its target backwards. Returns NULL_MOVE, with
   the board untouched, for any other. It may leave the king attacked, and does not keep the
   halfmove clock, which no output needs. */
HOT Move play_usual(Board *board, const Lexeme *san, const int us) {
    int to = san->to, piece = san->piece;
    Squares ours = board->sides[us], theirs = board->sides[!us], occupied = ours | theirs, target = bit(to);
    Squares origin = san->origins[us] & board->pieces[piece] & ours;
    if (RARELY(several(origin))) {
        for (Squares rest = origin; rest; rest &= rest - 1)
            origin ^= rest & ~(rest - 1) & all_if(tables.between[to][lowest(rest)] & occupied);
        if (several(origin)) return NULL_MOVE;
    }
    if (RARELY(!origin)) return NULL_MOVE;
    int from = lowest(origin);
    Squares passed = tables.between[to][from], fitting = (~occupied & ~(Squares)san->if_capture) | (theirs & (Squares)san->if_capture);
    if (RARELY((passed & occupied) | (target & ~fitting))) return NULL_MOVE;

    Squares path = origin | target;
    board->pieces[board->on[to]] ^= target;
    board->pieces[piece] ^= path;
    board->sides[us] = ours ^ path;
    board->sides[!us] = theirs & ~path;
    board->on[from] = NO_PIECE;
    board->on[to] = (uint8_t)piece;
    board->castling &= ~(path | (rank_of(56 * us) & all_if(piece == KING)));
    board->en_passant = passed & (Squares)san->if_pawn;
    board->fullmove += us;
    board->turn = !us;
    return make_move(from, to, PLAIN);
}

/* Finds any legal move that a token names. */
static bool find_move(const Board *board, const Lexeme *lexeme, Move *found) {
    *found = NULL_MOVE;
    if (lexeme->kind == PASS) return !in_check(board);
    if (lexeme->kind >= CASTLES_LONG) return (*found = castling_move(board, lexeme->kind == CASTLES_SHORT));
    int to = lexeme->to, kind = lexeme->promotion, us = board->turn;
    if (lexeme->piece == PAWN && lexeme->if_capture && bit(to) == board->en_passant)
        kind = EN_PASSANT;
    else if (board->sides[us] & bit(to) || (board->on[to] ? lexeme->piece == PAWN && !lexeme->if_capture : lexeme->if_capture))
        return false;
    for (Squares origins = lexeme->origins[us] & board->pieces[lexeme->piece] & board->sides[us]; origins;) {
        Move move = make_move(pop_lowest(&origins), to, kind);
        if (tables.between[to][move_from(move)] & occupied_squares(board) || !is_legal(board, move)) continue;
        if (*found) return false;
        *found = move;
    }
    return *found;
}

/* Bytes under the space, and from the closing brace up. */
HOT uint64_t comment_stops(uint64_t word) { return ((word - FILE_A * ' ') | (word + FILE_A * (0x80 - '}')) | word) & FILE_H; }

static Text careful_comment_end(Text start, Text end) {
    Text at = start;
    while (at < end && *at != '}') {
        if (*at == 0x7F || (*at < ' ' && !is_space(*at))) return NULL;
        Text next = *at < ' ' ? skip_spaces(at, end) : at + 1;
        /* Perhaps a tag, which the splitter takes for the next game. */
        if (*at < ' ' && end - next > 1 && next[0] == '[' && next[1] != '%') return NULL;
        at = next;
    }
    return at < end && is_utf8(start, at) ? at : NULL;
}

/* The closing brace of a clean comment. `*plain` says that its only white space is single spaces. */
HOT Text comment_end(Text start, Text end, bool *plain) {
    uint64_t doubled = 0;
    for (Text at = start; end - at > 8; at += 8) {
        uint64_t word = load_word(at), stops = comment_stops(word);
        doubled |= bytes_below(word | load_word(at + 1), ' ' + 1);
        if (!stops) continue;
        at += lowest(stops) / 8;
        *plain = !doubled;
        if (RARELY(*at != '}')) break;
        return at;
    }
    *plain = false;
    return careful_comment_end(start, end);
}

static bool result_fits(const Game *game, const Board *last) {
    Slice tag = game->tags.known[RESULT];
    if (tag.at && !same_slice(tag, game->result)) return false;
    if (game->result.length == 1 || has_legal_move(last)) return true;
    return same_slice(game->result, slice_of(!in_check(last)       ? "1/2-1/2"
                                             : last->turn == WHITE ? "0-1"
                                                                   : "1-0"));
}

/* What came last. The tree keeps a move's NAGs, then comments, then variations, and any other order
   is left to the general reader. */
typedef enum { AT_START, AFTER_MOVE, AFTER_COMMENT, AFTER_VARIATION, BEFORE_MOVE } Stage;

HOT Text replay(Game *game, Text at, Text end, const Reading *reading, const bool writing, const bool keep_comments) {
    Board board = game->start;
    Line *line = game->lines;
    *line = (Line){.board = board};
    const Layout *layout = reading->layout;
    Stage stage = AT_START;
    int count = 0, most = MAX_PLIES;
    bool inked = writing, numbered = false; /* inked: this line is written; numbered: Black needs no number */
    Pen pen = {.out = reading->out, .width = writing ? (size_t)layout->width : 0};
    if (writing && !pen_open(&pen, 0, 0)) return NULL;

    for (Text next;; at = next) {
        if (RARELY(at == end)) return NULL;
        if (*at == '{') {
            bool plain;
            Text text = at + 1 + (end - at > 1 && at[1] == ' '), close = comment_end(text, end, &plain);
            if (RARELY(!close || close - at > MAX_COMMENT)) return NULL;
            next = close + 1;
            if (!RARELY(next == end || *next != ' ')) next++;
            if (RARELY(*text <= ' ')) text = skip_spaces(text, close);
            if (RARELY(text == close)) continue;
            if (stage == AFTER_MOVE) stage = AFTER_COMMENT;
            if (stage == AFTER_VARIATION) stage = BEFORE_MOVE;
            if (keep_comments && stage == AFTER_COMMENT && line == game->lines) {
                Slice *kept = &game->comments[count - 1];
                if (!kept->at) kept->at = text;
                kept->length = (size_t)(close - kept->at);
            }
            if (writing && inked && layout->comments) {
                if (!pen_reserve(&pen, (size_t)(close - text))) return NULL;
                while (close[-1] <= ' ') close--;
                pen_comment(&pen, text, close, plain && end - close > COPY_STEP);
                numbered = false;
            }
            continue;
        }
        int ply = 2 * board.fullmove + board.turn;
        if (is_digit(*at)) at = skip_number(&game->lexicon, ply, at, end);
        const Lexeme *lexeme = lexeme_at(&game->lexicon, at, end, &next);
        if (writing && !pen_reserve(&pen, 0)) return NULL;

        if (is_move(lexeme)) {
            if (RARELY(count == most)) return NULL;
            if (keep_comments && line == game->lines) game->comments[count] = (Slice){0};
            if (writing && inked && (board.turn == WHITE || !numbered)) pen_move_number(&pen, board.fullmove, board.turn);
            Move move = NULL_MOVE;
            bool check = false;
            char *out = pen.at;
            if (!RARELY(lexeme->kind != SAN || (writing && (lexeme->states_origin || end - at < MAX_SAN)))) {
                /* One copy for each side, in which the side is a constant. */
                if (board.turn == WHITE) {
                    if ((move = play_usual(&board, lexeme, WHITE)) && RARELY(king_attacked(&board, WHITE))) return NULL;
                    check = writing && king_attacked(&board, BLACK);
                } else {
                    if ((move = play_usual(&board, lexeme, BLACK)) && RARELY(king_attacked(&board, BLACK))) return NULL;
                    check = writing && king_attacked(&board, WHITE);
                }
                if (writing) out = (char *)memcpy(out, at, MAX_SAN) + lexeme->san_length;
            }
            if (RARELY(!move)) {
                Move found;
                if (!find_move(&board, lexeme, &found) || (!found && reading->refuse_null)) return NULL;
                if (writing) out = write_san(&board, found, pen.at);
                play(&board, move = found);
                check = writing && in_check(&board);
            }
            game->moves[count++] = move;
            stage = AFTER_MOVE;
            if (RARELY(lexeme->mark | check)) {
                bool mate = (writing || lexeme->mark == '#') && !has_legal_move(&board);
                if (!(check || in_check(&board)) || (lexeme->mark == '#' && !mate)) return NULL;
                if (writing) *out++ = mate ? '#' : '+';
            }
            if (writing && inked) pen_token(&pen, out), numbered = true;
            if (writing && inked && RARELY(lexeme->suffix) && layout->nags) pen_nag(&pen, lexeme->suffix), numbered = false;
        } else if (lexeme->kind == NAG) {
            if (stage != AFTER_MOVE) return NULL;
            if (writing && inked && layout->nags) pen_nag(&pen, lexeme->value), numbered = false;
        } else if (lexeme->kind == OPEN) {
            bool on_first_move = line != game->lines && count == line->first + 1;
            if (stage == AT_START || stage == BEFORE_MOVE || on_first_move) return NULL;
            if (line == game->lines + MAX_DEPTH || count > 3 * MAX_PLIES) return NULL;
            while (line->played < count - 1) play(&line->board, game->moves[line->played++]);
            line[1] = (Line){line->board, board, count, count};
            board = (++line)->board;
            most = count + MAX_PLIES, stage = AT_START;
            inked = writing && layout->variations;
            if (writing && inked) pen_open_variation(&pen), numbered = false;
        } else if (lexeme->kind == CLOSE) {
            if (line == game->lines || stage == AT_START || stage == BEFORE_MOVE) return NULL;
            if (writing && inked) pen_close_variation(&pen), numbered = false;
            board = line->resume;
            count = line->first;
            line--;
            most = line->first + MAX_PLIES, stage = AFTER_VARIATION;
            inked = writing && (inked || line == game->lines);
        } else if (lexeme->kind == GAME_RESULT) {
            game->result = (Slice){at, lexeme->length};
            break;
        } else if (lexeme->kind == NUMBER) {
            if (lexeme->value != ply) return NULL;
        } else if (lexeme->kind != SPACE) {
            if (at == end || *at != '{') return NULL;
            next = at;
        }
    }

    if (line != game->lines || stage == BEFORE_MOVE || !result_fits(game, &board)) return NULL;
    game->plies = count;
    if (writing) {
        memcpy(pen.at, game->result.at, game->result.length);
        pen_token(&pen, pen.at + game->result.length);
        memcpy(pen.at++ - 1, "\n\n", 2);
        pen_sync(&pen);
    }
    return at + game->result.length;
}

static Text replay_and_write(Game *game, Text at, Text end, const Reading *reading) {
    return replay(game, at, end, reading, true, false);
}

static Text replay_only(Game *game, Text at, Text end, const Reading *reading) {
    return replay(game, at, end, reading, false, false);
}

static Text replay_and_keep_comments(Game *game, Text at, Text end, const Reading *reading) {
    return replay(game, at, end, reading, false, true);
}

Text read_movetext(Game *game, Text at, Text end, const Reading *reading) {
    return (reading->layout ? replay_and_write : reading->keep_comments ? replay_and_keep_comments : replay_only)(game, at, end, reading);
}
