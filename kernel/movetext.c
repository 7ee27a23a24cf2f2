/* Replays clean movetext in one pass, and may write it in export format as it goes. */
#include "pen.h"

enum { LOOKAHEAD = 24 }; /* no token but a comment is read further than this */

static const uint8_t PIECE_OF[256] = {
    ['N'] = KNIGHT, ['B'] = BISHOP, ['R'] = ROOK, ['Q'] = QUEEN, ['K'] = KING};

HOT bool is_file(uint8_t byte) { return (uint8_t)(byte - 'a') < 8; }
HOT bool is_rank(uint8_t byte) { return (uint8_t)(byte - '1') < 8; }
HOT bool ends_token(uint8_t byte) {
    return is_space(byte) || byte == ')' || byte == '(' || byte == '{' || !byte;
}

static Squares legal_origins(const Board *board, Squares origins, int to, int kind) {
    for (Squares rest = origins; rest;) {
        int from = pop_lowest(&rest);
        if (!is_legal(board, make_move(from, to, kind))) origins ^= bit(from);
    }
    return origins;
}

/* Finds the move that SAN at `*cursor` names, from its target square backwards. It may still leave
   the king attacked. `*canonical` says that the text is surely as we would write it. */
HOT Move find_move(const Board *board, Text *cursor, int *moved, bool *canonical) {
    Text at = *cursor;
    int us = board->turn, piece = PIECE_OF[*at];
    at += piece != NO_PIECE;
    piece += piece == NO_PIECE;
    bool has_file = is_file(at[0]) & !is_rank(at[1]);
    Squares stated = file_of(at[0] - 1) | all_if(!has_file);
    at += has_file;
    if (RARELY(is_rank(*at))) {
        if (has_file || piece == PAWN) return NULL_MOVE;
        stated = rank_of((*at++ - '1') * 8);
    }
    bool capture = *at == 'x';
    at += capture;
    if (RARELY(!is_file(at[0]) | !is_rank(at[1]))) return NULL_MOVE;
    int to = at[0] - 'a' + 8 * (at[1] - '1');
    at += 2;
    if (RARELY((*at == 'x') | is_file(*at))) {
        if (piece == PAWN || capture || stated != ALL_SQUARES) return NULL_MOVE;
        stated = bit(to);
        at += capture = *at == 'x';
        if (!is_file(at[0]) || !is_rank(at[1])) return NULL_MOVE;
        to = at[0] - 'a' + 8 * (at[1] - '1');
        at += 2;
    }

    Squares occupied = occupied_squares(board), target = bit(to);
    bool pawn = piece == PAWN, takes = board->on[to] != NO_PIECE;
    Squares behind = bit((to - 8 + 16 * us) & 63);
    Squares further = bit((to - 16 + 32 * us) & 63) & all_if((to >> 3 == 3 + us) & !(behind & occupied));
    Squares pawns = (tables.pawn[!us][to] & all_if(capture)) | ((behind | further) & all_if(!capture));
    Squares movers =
        (piece_reach(piece, to, occupied) | (pawns & all_if(pawn))) & board->pieces[piece] & board->sides[us];
    Squares origins = movers & stated;
    int kind = PLAIN;
    *canonical = pawn | ((movers == origins) & (stated == ALL_SQUARES));
    if (RARELY((capture != takes) | (pawn & ((has_file != capture) | ((target & (RANK_1 | RANK_8)) != 0))))) {
        if (pawn && has_file != capture) return NULL_MOVE;
        if (pawn && capture && target == board->en_passant) {
            kind = EN_PASSANT;
        } else if (capture != takes) {
            if (pawn || capture) return NULL_MOVE;
            *canonical = false;
        } else {
            if (at[0] != '=' || !PIECE_OF[at[1]] || at[1] == 'K') return NULL_MOVE;
            kind = PIECE_OF[at[1]];
            at += 2;
        }
    }
    if (RARELY(several(origins))) origins = legal_origins(board, origins, to, kind);
    if (RARELY(!origins | several(origins) | ((target & board->sides[us]) != 0))) return NULL_MOVE;
    *cursor = at;
    *moved = piece;
    return make_move(lowest(origins), to, kind);
}

/* The closing brace of a clean comment. */
HOT Text comment_end(Text start, Text end, bool *plain) {
    uint64_t high = 0, doubled = 0;
    *plain = true;
    for (Text at = start;; at++) {
        for (; end - at > 8; at += 8) {
            uint64_t word = load_word(at);
            uint64_t found = bytes_equal(word, '}') | bytes_below(word, ' ') | bytes_equal(word, 0x7F);
            high |= word;
            doubled |= bytes_equal(word | load_word(at + 1), ' ');
            if (found) {
                at += lowest(found) / 8;
                break;
            }
        }
        if (RARELY(end - at <= 8)) {
            if (at == end) return NULL;
            high |= *at;
            *plain = false;
        }
        if (*at == '}') {
            if (doubled) *plain = false;
            return RARELY(at - start > MAX_COMMENT || (high & FILE_H && !is_utf8(start, at))) ? NULL : at;
        }
        if (*at == 0x7F || (*at < ' ' && !is_space(*at))) return NULL;
        if (*at < ' ') {
            *plain = false;
            Text next = skip_spaces(at, end);
            /* Perhaps a tag, which the splitter takes for the next game. */
            if (end - next > 1 && next[0] == '[' && next[1] != '%') return NULL;
            at = next - 1;
        }
    }
}

static int suffix_nag(Text *cursor) {
    Text at = *cursor;
    bool twice = at[1] == '!' || at[1] == '?';
    *cursor = at + 1 + twice;
    return (at[0] == '!' ? 1 : 2) + (!twice ? 0 : at[0] == at[1] ? 2 : 4);
}

static size_t result_length(Text at) {
    if (*at == '*') return 1;
    if (!memcmp(at, "1-0", 3) || !memcmp(at, "0-1", 3)) return 3;
    return memcmp(at, "1/2-1/2", 7) ? 0 : 7;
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

HOT Text replay(Game *game, Text at, Text end, const Reading *reading, const bool writing) {
    Board board = game->start;
    Line *line = game->lines;
    *line = (Line){.board = board};
    const Layout *layout = reading->layout;
    Stage stage = AT_START;
    int count = 0;
    bool inked = writing, numbered = false; /* inked: this line is written; numbered: Black needs no number */
    Pen pen = {.out = reading->out, .width = writing ? (size_t)layout->width : 0};
    if (writing && !pen_open(&pen, 0, 0)) return NULL;
    uint8_t padded[LOOKAHEAD + 8];

    for (;;) {
        at = skip_spaces(at, end);
        Text token = at;
        if (RARELY(end - at < LOOKAHEAD)) {
            memset(padded, 0, sizeof padded);
            token = memcpy(padded, at, (size_t)(end - at));
        }
        Text next = token;
        if (writing && !pen_reserve(&pen, 0)) return NULL;

        if (is_digit(*token) || *token == '*') {
            int number = 0;
            for (; is_digit(*next) && next - token < 7; next++) number = number * 10 + (*next - '0');
            if (RARELY(*next != '.')) {
                game->result = (Slice){at, result_length(token)};
                if (!game->result.length || line != game->lines || stage == BEFORE_MOVE) return NULL;
                break;
            }
            bool black = next[1] == '.' && next[2] == '.';
            if (RARELY(number != board.fullmove || black != board.turn)) return NULL;
            at += next - token + 1 + 2 * black;
            if (RARELY(end - at < LOOKAHEAD)) continue;
            next = token = at += *at == ' ';
            if (RARELY(*token < 'A' || *token == '{')) continue;
        }

        if (*token == '{') {
            bool plain;
            Text text = at + 1, close = comment_end(text, end, &plain);
            if (RARELY(!close)) return NULL;
            at = close + 1;
            text = skip_spaces(text, close);
            while (close > text && is_space(close[-1])) close--;
            if (RARELY(text == close)) continue;
            if (stage == AFTER_MOVE) stage = AFTER_COMMENT;
            if (stage == AFTER_VARIATION) stage = BEFORE_MOVE;
            if (reading->keep_comments && stage == AFTER_COMMENT && line == game->lines) {
                Slice *kept = &game->comments[count - 1];
                if (!kept->at) kept->at = text;
                kept->length = (size_t)(close - kept->at);
            }
            if (writing && inked && layout->comments) {
                if (!pen_reserve(&pen, (size_t)(close - text))) return NULL;
                pen_comment(&pen, text, close, plain);
                numbered = false;
            }
            continue;
        }

        int nag = -1;
        if (RARELY(*token < 'A' && *token != '-')) {
            if (*token == '(') {
                bool on_first_move = line != game->lines && count == line->first + 1;
                if (stage == AT_START || stage == BEFORE_MOVE || on_first_move) return NULL;
                if (line == game->lines + MAX_DEPTH) return NULL;
                while (line->played < count - 1) play(&line->board, game->moves[line->played++]);
                line[1] = (Line){line->board, board, count, count, count};
                board = (++line)->board;
                stage = AT_START;
                inked = writing && layout->variations;
                if (inked) pen_open_variation(&pen), numbered = false;
                at++;
                continue;
            }
            if (*token == ')') {
                if (line == game->lines || stage == AT_START || stage == BEFORE_MOVE) return NULL;
                if (inked) pen_close_variation(&pen), numbered = false;
                board = line->resume;
                count = line->resume_count;
                if (--line == game->lines) inked = writing;
                stage = AFTER_VARIATION;
                at++;
                continue;
            }
            if (*token != '$' || stage != AFTER_MOVE || !is_digit(token[1])) return NULL;
            for (nag = 0, next++; is_digit(*next) && next - token < 4; next++) nag = nag * 10 + (*next - '0');
            if (nag > 255) return NULL;
        } else {
            Move move;
            int piece = KING;
            bool canonical = false;
            if (RARELY(*token == '-')) {
                if (token[1] != '-' || reading->refuse_null) return NULL;
                move = NULL_MOVE;
                next += 2;
            } else if (RARELY(*token == 'O')) {
                bool kingside = memcmp(token, "O-O-O", 5);
                if (memcmp(token, "O-O", 3) || !(move = castling_move(&board, kingside))) return NULL;
                next += kingside ? 3 : 5;
            } else if (RARELY(!(move = find_move(&board, &next, &piece, &canonical)))) {
                return NULL;
            }
            if (RARELY(count - line->first == MAX_PLIES || count == 4 * MAX_PLIES)) return NULL;
            if (reading->keep_comments && line == game->lines) game->comments[count] = (Slice){0};
            game->moves[count++] = move;

            char *out = NULL;
            if (writing && inked) {
                if (board.turn == WHITE || !numbered) pen_move_number(&pen, board.fullmove, board.turn);
                numbered = true;
                memcpy(pen.at, token, MAX_SAN);
                out = RARELY(!canonical) ? write_san(&board, move, pen.at) : pen.at + (next - token);
            }
            if (RARELY(move == NULL_MOVE || move_kind(move) != PLAIN))
                play_special(&board, move);
            else
                play_plain(&board, move_from(move), move_to(move), piece);
            if (RARELY(king_attacked(&board, !board.turn))) return NULL;

            bool marked = (*next == '+') | (*next == '#');
            if (RARELY(marked | (writing && in_check(&board)))) {
                /* A check that another move follows is no mate, or the game is refused anyway. */
                Text after = next + marked;
                bool goes_on = after[0] == ' ' && after[1] >= 'A' && after[1] != '{' && *next != '#';
                char mark =
                    goes_on || (!writing && *next == '+') ? (in_check(&board) ? '+' : 0) : check_mark(&board);
                if (marked && (!mark || (*next == '#' && mark != '#'))) return NULL;
                if (out) *out++ = mark;
                next = after;
            }
            if (writing && out) pen_token(&pen, out);
            stage = AFTER_MOVE;
            if (!RARELY(*next != ' ' && *next != '\n')) {
                at += next - token + 1;
                continue;
            }
            if (*next == '!' || *next == '?') nag = suffix_nag(&next);
        }
        if (!ends_token(*next)) return NULL;
        if (nag >= 0 && inked && layout->nags) pen_nag(&pen, nag), numbered = false;
        at += next - token;
    }

    if (!result_fits(game, &board)) return NULL;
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
    return replay(game, at, end, reading, true);
}

static Text replay_only(Game *game, Text at, Text end, const Reading *reading) {
    return replay(game, at, end, reading, false);
}

Text read_movetext(Game *game, Text at, Text end, const Reading *reading) {
    return (reading->layout ? replay_and_write : replay_only)(game, at, end, reading);
}
