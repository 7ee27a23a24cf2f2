/* Games as Arrow buffers, one row a game. writing/parquet.py names and types the columns. */
#ifndef MOVETEXT_COLUMNS_H
#define MOVETEXT_COLUMNS_H

#include "../pgn/pgn.h"

/* Validity bits, then 32-bit offsets for a string, list or map, then the values. */
typedef struct {
    Buffer valid, offsets, values;
    int32_t rows;
} Column;

enum {
    COLUMN_EVENT,
    COLUMN_SITE,
    COLUMN_ROUND,
    COLUMN_WHITE,
    COLUMN_BLACK,
    COLUMN_ECO,
    COLUMN_TIME_CONTROL,
    COLUMN_FEN,
    COLUMN_RESULT,
    COLUMN_MOVES,
    COLUMN_STATUS,
    COLUMN_DATE,
    COLUMN_YEAR,
    COLUMN_WHITE_ELO,
    COLUMN_BLACK_ELO,
    COLUMN_PLIES,
    COLUMN_CLOCKS,
    COLUMN_CLOCK,
    COLUMN_EVALS,
    COLUMN_EVAL,
    COLUMN_MATES,
    COLUMN_MATE,
    COLUMN_TAGS,
    COLUMN_TAG_NAME,
    COLUMN_TAG_VALUE,
    COLUMN_COUNT
};

void add_row(Column *columns, Game *game, Slice status);

#endif
