/* The inner loop of the reader: a run of the usual plies, each a number, a move and a short comment.
   It stops before anything else, which movetext.c then reads. The run is cut into tokens first and
   played afterwards, so that its table look-ups overlap. */
#include "cursor.h"

enum {
    SPRINT_PLIES = 512,
    SPRINT_BYTES = 3 * (SPRINT_PLIES - 1), /* no ply is shorter than three */
    SPRINT_COMMENT = 64 /* bytes */,
    PLY_ROOM = 128 /* more than a ply reads or writes */
};

/* The mode and the side to move are constants in each copy of the functions below. */
typedef enum { CHECKING, KEEPING_COMMENTS, WRITING } Mode;

typedef struct {
    Squares origins; /* none if the move needs care */
    Traits traits;
    size_t to;
    Text at;
} Ply;

typedef struct {
    Ply plies[SPRINT_PLIES + 1], *end; /* the one at `end` needs care, which stops the loop that plays */
    Slice comments[SPRINT_PLIES];      /* with their braces; not while CHECKING */
    uint64_t signs;                    /* as in a Shape */
} Run;

/* What it takes to tell whether a king is attacked. Only a move of the king changes much of it. */
typedef struct {
    const Squares *threats, *between; /* the rows of those tables for its square */
    Squares aiming;                   /* as `aiming_at` has it, but for squares that were vacated since */
} Watch;

/* The part of a cursor that changes at every ply, apart so that it can stay in registers. */
typedef struct {
    Squares sides[2], touched;
    Move *move;
    Watch *watches;
    Pen pen;
    bool numbered;
} Stride;

/* Why the loop that plays has stopped at a ply. Unless it needs care, the ply is on the board. */
typedef enum { PLAYED, FALSE_CHECK, LAST_CHECK, ILLEGAL, NEEDS_CARE } Halt;

/* The end of a short comment on one line, or `start`. For WRITING it must be as in export format. */
HOT Text skip_comment(Text start, size_t width, const Mode mode) {
    Text text = start + 1;
    /* A fixed length lets the processor run ahead, and a clock is by far the commonest comment. */
    static const char CLOCK[] = "{ [%clk 0:00:00] }";
    enum { SPACES_OF_A_CLOCK = 1 | 1 << 6 | 1 << 15 };
    if (start[sizeof CLOCK - 2] == '}' && !comment_stops(text) &&
        (mode != WRITING ||
         (hits_of(equal_in(load_16(text), ' ')) == SPACES_OF_A_CLOCK && width >= sizeof CLOCK)))
        return start + sizeof CLOCK - 1;
    uint64_t stops = comment_stops(text) | comment_stops(text + 16) << 16;
    if (RARELY(!stops) && !(stops = (uint64_t)comment_stops(text + 32) << 32)) return start;
    Text close = text + lowest(stops);
    if (RARELY(*close != '}')) return start;
    if (mode == WRITING) {
        uint64_t spaces = 0;
        for (int i = 0; i < 3; i++)
            spaces |= (uint64_t)hits_of(equal_in(load_16(text + 16 * i), ' ')) << 16 * i;
        if (RARELY(spaces & spaces >> 1 & (stops ^ (stops - 1)) || *text != ' ' || close[-1] != ' ' ||
                   close - text < 3 || (size_t)(close - start) >= width))
            return start;
    }
    return close + 1;
}

/* Branches, and not arithmetic, so that the next token can be fetched before this one is known. */
HOT Text skip_gap(Text at, Text last) {
    if (!is_space(*at)) return at;
    return RARELY(*++at <= ' ') ? skip_spaces(at, last) : at;
}

/* Moves past the white space and the short comment after a move, whose first space is passed already. */
HOT Text skip_trail(Text at, Text last, Slice *comment, size_t width, const Mode mode) {
    if (mode != CHECKING) comment->length = 0;
    if ((uint8_t)(*at - '!') < '{' - '!') return at;
    if (RARELY(*at != '{') && *(at = skip_spaces(at, last)) != '{') return at;
    Text end = skip_comment(at, width, mode);
    if (mode != CHECKING) *comment = (Slice){at, (size_t)(end - at)};
    return skip_gap(end, last);
}

HOT Text skip_number(Text at, Text last, const Number *number) {
    return (load_word(at) ^ number->text) << number->spare_bits ? at : skip_gap(at + number->length, last);
}

/* What the loop that cuts keeps in registers. */
typedef struct {
    Text at, last;
    const Shape *shapes;
    const Number *number; /* White's */
    Ply *ply;
    Slice *comment;
    uint64_t signs;
    size_t width;
} Knife;

/* Cuts one ply of a known shape and moves past it, or else stays where it is. */
HOT bool cut_ply(Knife *knife, const int us, const bool queried, const Mode mode) {
    if (RARELY(knife->at >= knife->last)) return false;
    Text at = skip_number(knife->at, knife->last, knife->number + us);
    size_t to;
    uint64_t spaces, key = shape_key(token_key(load_word(at), &spaces), &to, queried);
    const Shape *shape = knife->shapes + slot_for(key, SHAPE_BITS);
    if (RARELY(shape->key != key)) return false;
    *knife->ply++ = (Ply){shape->stated & shape->origins[to][us], shape->traits, to, at};
    knife->signs |= shape->signs;
    knife->at =
        skip_trail(at + (unsigned)lowest(spaces) / 8 + 1, knife->last, knife->comment++, knife->width, mode);
    return true;
}

/* The same for any other move that white space follows. */
HOT bool cut_rare_ply(const Cursor *cursor, Knife *knife, int side, const Mode mode) {
    if (knife->at >= knife->last) return false;
    Text at = skip_number(knife->at, knife->last, knife->number + side);
    if (*at <= '*' || *at == '{' || *at == '[') return false;
    const Lexeme *lexeme = lexeme_at(cursor->lexicon, at, cursor->end);
    if (!is_move(lexeme) || !is_space(at[lexeme->length])) return false;
    learn_shape(cursor->lexicon, lexeme, at);
    *knife->ply++ = (Ply){.traits.flags = lexeme->flags, .at = at};
    knife->signs |= signs_of(lexeme);
    knife->at = skip_trail(at + lexeme->length + 1, knife->last, knife->comment++, knife->width, mode);
    return true;
}

HOT void cut_run(Cursor *cursor, Run *run, const Mode mode) {
    const Number *numbers = cursor->lexicon->numbers + 2 * cursor->board.fullmove;
    Knife knife = {
        cursor->at, cursor->end - PLY_ROOM, cursor->lexicon->shapes, NULL, run->plies, run->comments,
        0,          cursor->pen.width};
    if (knife.last - knife.at > SPRINT_BYTES) knife.last = knife.at + SPRINT_BYTES;
    for (int ply = cursor->board.turn;; ply++) {
        knife.number = numbers + (ply & ~1);
        for (bool black = ply & 1;
             (black || cut_ply(&knife, WHITE, false, mode)) && cut_ply(&knife, BLACK, false, mode);
             black = false)
            knife.number += 2;
        ply = cursor->board.turn + (int)(knife.ply - run->plies);
        if (!cut_ply(&knife, ply & 1, true, mode) && !cut_rare_ply(cursor, &knife, ply & 1, mode)) break;
    }
    *(run->end = knife.ply) = (Ply){0};
    run->signs = knife.signs;
    cursor->at = knife.at;
}

/* Brings the rest of the board up to date with the plain moves that were played. */
static void catch_up(Cursor *cursor, Squares touched, const Move *end) {
    Board *board = &cursor->board;
    int count = (int)(end - cursor->game->moves) - cursor->count, from = move_from(end[-1]),
        to = move_to(end[-1]);
    Squares moved_kings = touched & board->pieces[KING];
    board->castling &= ~(touched | (RANK_1 & all_if(moved_kings & board->sides[WHITE])) |
                         (RANK_8 & all_if(moved_kings & board->sides[BLACK])));
    board->en_passant = bit((from + to) >> 1) & all_if((board->on[to] == PAWN) & ((from ^ to) == 16));
    board->fullmove += (count + board->turn) >> 1;
    board->turn ^= count & 1;
    cursor->count += count;
}

HOT Watch watch_on(const Board *board, int king, const int side) {
    return (Watch){tables.threats[side][king], tables.between[king], aiming_at(board->pieces, king, side)};
}

HOT bool attacked(const Stride *stride, const int side) {
    const Watch *watch = &stride->watches[side];
    return any_unblocked(watch->aiming & stride->sides[!side], watch->between,
                         stride->sides[WHITE] | stride->sides[BLACK]);
}

/* Whether SAN surely needs the mover's file: one like piece, on another file and clear of any pin, could
   go there too. */
HOT bool needs_file(const Board *board, const Stride *stride, size_t from, size_t to, const int us) {
    Squares rival = tables.threats[us][to][board->on[from]] & board->pieces[board->on[from]] &
                    stride->sides[us] & ~bit((int)from);
    if (several(rival) || rival & (file_of((int)from) | stride->watches[us].threats[QUEEN])) return false;
    return !(tables.between[to][lowest_or_64(rival)] & (stride->sides[WHITE] | stride->sides[BLACK]));
}

/* Finds a plain move from its target backwards, and plays it, even if it leaves the king attacked. */
HOT bool play_quickly(Board *board, Stride *stride, const Ply *ply, const int us, const Mode mode) {
    size_t to = ply->to, piece = ply->traits.piece, victim = board->on[to];
    Squares ours = stride->sides[us], occupied = ours | stride->sides[!us], target = bit((int)to);
    Squares origin = ply->origins & board->pieces[piece] & ours;
    const Squares *between = tables.between[to];
    if (RARELY(several(origin))) {
        for (Squares rest = origin; rest; rest &= rest - 1)
            origin ^= rest & ~(rest - 1) & all_if(between[lowest(rest)] & occupied);
        if (several(origin)) return false;
    }
    size_t from = lowest_or_64(origin);
    if (RARELY(between[from] & occupied) || RARELY(target & ours)) return false;
    if (RARELY(!((unsigned)ply->traits.victims[mode == WRITING] >> victim & 1))) return false;
    if (mode == WRITING && RARELY(ply->traits.flags & NAMES_FILE) && !needs_file(board, stride, from, to, us))
        return false;

    Squares path = origin | target;
    board->pieces[victim] ^= target;
    board->pieces[piece] ^= path;
    board->on[from] = NO_PIECE;
    board->on[to] = (uint8_t)piece;
    stride->sides[us] = ours ^ path;
    stride->sides[!us] &= ~target;
    stride->touched |= path;
    Watch *theirs = &stride->watches[!us];
    theirs->aiming ^= (theirs->aiming ^ theirs->threats[piece]) & target;
    if (RARELY(piece == KING)) stride->watches[us] = watch_on(board, (int)to, us);
    *stride->move++ = (Move)(to << 6 | from);
    return true;
}

HOT void write_move(Pen *pen, bool *numbered, const Number *number, const Ply *ply, char mark, const int us) {
    if (us == WHITE || !*numbered) {
        store_word(pen->at, number->text);
        pen_token(pen, pen->at + number->length);
    }
    char *out = (char *)memcpy(pen->at, ply->traits.san, 2) + ply->traits.san_length;
    if (RARELY(ply->traits.flags & NAMES_FILE)) {
        pen->at[1] = (char)('a' + lowest(ply->origins) % 8);
        pen->at[2] = 'x';
        out++;
    }
    out = write_square((int)ply->to, out);
    *out = mark;
    pen_token(pen, out + (mark != 0));
    *numbered = true;
    if (RARELY(ply->traits.suffix) && pen->nags) pen_nag(pen, ply->traits.suffix), *numbered = false;
}

HOT void write_comment(Pen *pen, bool *numbered, const Run *run, const Ply *ply) {
    const Slice *comment = run->comments + (ply - run->plies);
    if (!comment->length || !pen->comments) return;
    pen_token(pen, (char *)memcpy(pen->at, comment->at, SPRINT_COMMENT) + comment->length);
    *numbered = false;
}

HOT Halt take_ply(Board *board, Stride *stride, const Run *run, const Ply *ply, const Number *number,
                  const int us, const Mode mode) {
    if (RARELY(!play_quickly(board, stride, ply, us, mode))) return NEEDS_CARE;
    if (attacked(stride, us)) return ILLEGAL;
    bool marked = ply->traits.flags & CHECKS,
         check = (mode == WRITING || RARELY(marked)) && attacked(stride, !us);
    if (RARELY(marked && !check)) return FALSE_CHECK;
    if (mode != WRITING) return PLAYED;
    /* If a move follows a mate, the game is refused anyway. */
    if (RARELY(check && ply + 1 == run->end)) return LAST_CHECK;
    write_move(&stride->pen, &stride->numbered, number + us, ply, check ? '+' : 0, us);
    write_comment(&stride->pen, &stride->numbered, run, ply);
    return PLAYED;
}

/* Plays from `*next` on, and leaves it at the ply that halts the loop. */
HOT Halt take_plies(Cursor *cursor, const Run *run, const Ply **next, const Mode mode) {
    Board *board = &cursor->board;
    Watch watches[] = {watch_on(board, king_square(board, WHITE), WHITE),
                       watch_on(board, king_square(board, BLACK), BLACK)};
    Stride stride = {{board->sides[WHITE], board->sides[BLACK]},
                     0,
                     cursor->game->moves + cursor->count,
                     watches,
                     cursor->pen,
                     cursor->numbered};
    const Number *number = cursor->lexicon->numbers + 2 * board->fullmove;
    const Ply *ply = *next;
    Halt halt;
    for (bool black = board->turn;; black = false, number += 2, ply++) {
        if (!black && (halt = take_ply(board, &stride, run, ply, number, WHITE, mode))) break;
        if ((halt = take_ply(board, &stride, run, ply += !black, number, BLACK, mode))) break;
    }
    board->sides[WHITE] = stride.sides[WHITE], board->sides[BLACK] = stride.sides[BLACK];
    if (stride.touched) catch_up(cursor, stride.touched, stride.move);
    if (mode == WRITING) cursor->pen = stride.pen, cursor->numbered = stride.numbered;
    *next = ply;
    return halt;
}

static bool finish_ply(Cursor *cursor, const Run *run, const Ply *ply, Halt halt) {
    if (halt == ILLEGAL) return false;
    const Lexeme *lexeme = lexeme_at(cursor->lexicon, ply->at, cursor->end);
    if (halt == NEEDS_CARE && !take_move(cursor, lexeme, ply->at)) return false;
    if (halt == FALSE_CHECK && !add_false_mark(cursor, GIVES_NO_CHECK, lexeme, ply->at)) return false;
    if (!cursor->inked) return true;
    const Board *board = &cursor->board;
    const Number *number = cursor->lexicon->numbers + 2 * board->fullmove + board->turn - 1;
    if (halt != NEEDS_CARE)
        write_move(&cursor->pen, &cursor->numbered, number, ply, check_mark(board), !board->turn);
    write_comment(&cursor->pen, &cursor->numbered, run, ply);
    return true;
}

/* Notes what the run says beside its moves. */
static void close_run(Cursor *cursor, const Run *run) {
    int count = (int)(run->end - run->plies);
    for (int i = 0; cursor->comments && i < count; i++)
        cursor->comments[cursor->count - count + i] = run->comments[i].length ? run->comments[i] : (Slice){0};
    add_signs(cursor, run->signs);
    for (const Ply *ply = run->plies; run->signs & LONG_MOVES && ply < run->end; ply++)
        count_long_move(cursor, ply->traits.flags);
    Text last = cursor->at - 1;
    while (is_space(*last)) last--;
    cursor->stage = *last == '}' ? AFTER_COMMENT : AFTER_MOVE;
}

HOT bool take_run(Cursor *cursor, const Mode mode) {
    Run run;
    cut_run(cursor, &run, mode);
    for (const Ply *ply = run.plies; ply < run.end; ply++) {
        Halt halt = take_plies(cursor, &run, &ply, mode);
        if (ply < run.end && !finish_ply(cursor, &run, ply, halt)) return false;
    }
    if (run.end > run.plies) close_run(cursor, &run);
    return true;
}

static bool plain_check(Cursor *cursor) { return take_run(cursor, CHECKING); }
static bool plain_keep(Cursor *cursor) { return take_run(cursor, KEEPING_COMMENTS); }
static bool plain_write(Cursor *cursor) { return take_run(cursor, WRITING); }

#ifdef WITH_BMI
WITH_BMI static bool bmi_check(Cursor *cursor) { return take_run(cursor, CHECKING); }
WITH_BMI static bool bmi_keep(Cursor *cursor) { return take_run(cursor, KEEPING_COMMENTS); }
WITH_BMI static bool bmi_write(Cursor *cursor) { return take_run(cursor, WRITING); }
#endif

static bool sprint_once(Cursor *cursor) {
    bool room = 2 * cursor->board.fullmove + SPRINT_PLIES + 2 < USUAL_PLIES &&
                cursor->most - cursor->count >= SPRINT_PLIES && cursor->end - cursor->at > PLY_ROOM;
    if (!room || cursor->awaits_move) return true;
    if (cursor->inked && (cursor->pen.glued || !pen_reserve(&cursor->pen, SPRINT_PLIES * PLY_ROOM)))
        return true;
#ifdef WITH_BMI
    if (has_bmi()) return (cursor->inked ? bmi_write : cursor->comments ? bmi_keep : bmi_check)(cursor);
#endif
    return (cursor->inked ? plain_write : cursor->comments ? plain_keep : plain_check)(cursor);
}

bool sprint(Cursor *cursor) {
    for (Text start = cursor->at; sprint_once(cursor); start = cursor->at)
        if (cursor->at - start < SPRINT_BYTES) return true;
    return false;
}
