/* Runs the clean-PGN path over a chunk of whole games. */
#ifndef MOVETEXT_SCAN_H
#define MOVETEXT_SCAN_H

#include "columns.h"
#include "selection.h"
#include "tagging.h"

typedef enum { TO_NOTHING, TO_PGN, TO_UCI, TO_MOVES, TO_COLUMNS } Target;

typedef struct {
    int32_t start, end; /* in the chunk */
    int32_t line;       /* line ends before it in the chunk */
    int32_t before;     /* for a game that was left: how many were taken before it */
} Span;

typedef struct {
    Target target;
    Layout layout;
    Selection selection;
    const Tagging *tagging; /* NULL to leave the tags alone */
    bool refuse_null;
    bool leave_all;

    int32_t taken, filtered;
    Buffer out;   /* text, or packed moves */
    Buffer ends;  /* int32_t: the length of `out` after each game */
    Buffer keys;  /* uint64_t, if the selection asks for them */
    Buffer spans; /* Span of each game taken, for TO_MOVES */
    Buffer left;  /* Span of each game left to the general reader */
    Buffer held;  /* a line end, then movetext that waits for its game's tags to be settled */
    Column columns[COLUMN_COUNT];
} Scan;

/* `game` is scratch space. Returns false if memory ran out. */
bool scan_chunk(Scan *scan, Game *game, Text start, Text end);
void scan_free(Scan *scan);

#endif
