#include "scan.h"

typedef enum { TAKEN, FILTERED, LEFT } Outcome;

static void write_uci_line(const Game *game, Buffer *out) {
    if (!buffer_reserve(out, 6 * (size_t)game->plies + 1)) return;
    char *at = out->data + out->length;
    at = write_uci_list(game->moves, game->plies, at);
    at += !game->plies;
    at[-1] = '\n';
    out->length = (size_t)(at - out->data);
}

static bool is_result(Slice text) {
    return same_slice(text, slice_of("1-0")) || same_slice(text, slice_of("0-1")) ||
           same_slice(text, slice_of("1/2-1/2")) || same_slice(text, slice_of("*"));
}

static bool selects_by_opening(const Scan *scan) {
    if (!scan->tagging || !scan->tagging->openings) return false;
    for (int i = 0; i < scan->selection.condition_count; i++)
        if (is_opening_tag(scan->selection.conditions[i].name)) return true;
    return false;
}

/* Sets `*next` to the game's end, unless it is left. */
static Outcome read_game(Scan *scan, Game *game, Text start, Text end, Text *next) {
    Text at = scan->leave_all ? NULL : read_tags(&game->tags, skip_spaces(start, end), end);
    if (!at) return LEFT;
    /* Without a plain Result tag, the result may come from the movetext. */
    if (!is_result(game->tags.result = game->tags.known[RESULT])) return LEFT;
    const Tagging *tagging = scan->tagging;
    if (tagging && game->tags.count + tagging->edit_count + 2 > MAX_TAGS) return LEFT;
    bool select_late = selects_by_opening(scan);
    if (!select_late && !tags_selected(&scan->selection, &game->tags)) {
        *next = movetext_end(at - 1, end);
        return FILTERED;
    }
    if (!set_up(game)) return LEFT;
    Reading reading = {NULL, &scan->out, scan->target == TO_COLUMNS, scan->refuse_null};
    if (scan->target == TO_PGN) {
        reading.layout = &scan->layout;
        if (tagging) {
            reading.out = &scan->held;
            scan->held.length = 0;
            buffer_add(&scan->held, "\n", 1);
        } else {
            write_tags(&game->tags, reading.layout, &scan->out);
        }
    }
    if (reading.out->failed || !(at = read_movetext(game, at, end, &reading))) return LEFT;
    *next = movetext_end(at, end);
    if (skip_spaces(at, *next) != *next || *next - start > MAX_GAME) return LEFT;
    if (tagging && tagging->openings) name_opening(tagging, game);
    if (select_late && !tags_selected(&scan->selection, &game->tags)) return FILTERED;
    return moves_selected(&scan->selection, &game->start, game->moves, game->plies) ? TAKEN : FILTERED;
}

static void take_game(Scan *scan, Game *game) {
    if (scan->selection.key) {
        uint64_t key = game_key(&scan->selection, &game->tags, &game->start, game->moves, game->plies);
        buffer_add(&scan->keys, &key, sizeof key);
    }
    if (scan->tagging) edit_tags(scan->tagging, &game->tags);
    if (scan->tagging && scan->target == TO_PGN) {
        write_tags(&game->tags, &scan->layout, &scan->out);
        buffer_add(&scan->out, scan->held.data + 1, scan->held.length - 1);
    }
    if (scan->target == TO_UCI) write_uci_line(game, &scan->out);
    if (scan->target == TO_MOVES) buffer_add(&scan->out, game->moves, (size_t)game->plies * sizeof(Move));
    if (scan->target == TO_COLUMNS) add_row(scan->columns, game, slice_of("ok"));
    buffer_add_int(&scan->ends, (int32_t)scan->out.length);
    scan->taken++;
}

static bool scan_failed(const Scan *scan) {
    bool failed =
        scan->out.failed || scan->ends.failed || scan->keys.failed || scan->spans.failed || scan->left.failed;
    for (const Column *column = scan->columns; column < scan->columns + COLUMN_COUNT; column++)
        failed |= column->valid.failed || column->offsets.failed || column->values.failed;
    return failed;
}

bool scan_chunk(Scan *scan, Game *game, Text start, Text end) {
    if (scan->target == TO_PGN || scan->target == TO_UCI)
        buffer_reserve(&scan->out, (size_t)(end - start) * 5 / 8);
    Text counted = start;
    int32_t line = 0;
    for (Text at = start, next = NULL; skip_spaces(at, end) < end; at = next) {
        size_t written = scan->out.length;
        Outcome outcome = read_game(scan, game, at, end, &next);
        if (outcome == TAKEN) take_game(scan, game);
        if (outcome != TAKEN) scan->out.length = written;
        if (outcome == LEFT) next = game_end(at, end);
        scan->filtered += outcome == FILTERED;
        if (outcome == LEFT || (outcome == TAKEN && scan->target == TO_MOVES)) {
            line += (int32_t)count_lines(counted, at);
            counted = at;
            Span span = {(int32_t)(at - start), (int32_t)(next - start), line, scan->taken};
            buffer_add(outcome == LEFT ? &scan->left : &scan->spans, &span, sizeof span);
        }
    }
    return !scan_failed(scan);
}

void scan_free(Scan *scan) {
    Buffer *buffers[] = {&scan->out, &scan->ends, &scan->keys, &scan->spans, &scan->left, &scan->held};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) free(buffers[i]->data);
    for (Column *column = scan->columns; column < scan->columns + COLUMN_COUNT; column++) {
        free(column->valid.data);
        free(column->offsets.data);
        free(column->values.data);
    }
}
