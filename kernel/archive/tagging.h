/* Changes to a game's tags: the name of its opening, and tags that the user sets or drops. */
#ifndef MOVETEXT_TAGGING_H
#define MOVETEXT_TAGGING_H

#include "../pgn/pgn.h"

enum { OPENING_PLIES = 40, OPENING_SLOTS = 1 << 14 };

/* Positions, each with its row "ECO\tname\t...\n" of a text. */
typedef struct {
    uint64_t keys[OPENING_SLOTS]; /* 0 for a free slot */
    int32_t rows[OPENING_SLOTS];  /* offsets in the text */
} Openings;

typedef struct {
    const Openings *openings; /* NULL to name none */
    Slice names;              /* their text */
    int replace;
    Tag *edits; /* in order; one whose value is NULL drops tags, and a final * matches any rest */
    int edit_count;
} Tagging;

/* The table must stay less than full. */
void add_opening(Openings *openings, const Move *moves, int plies, int32_t row);
/* The row of the last named position that the moves reach, or -1. */
int32_t find_opening(const Openings *openings, const Board *start, const Move *moves, int plies);

bool is_opening_tag(Slice name);

/* Both need room for the tags that they may add. */
void name_opening(const Tagging *tagging, Game *game);
void edit_tags(const Tagging *tagging, Tags *tags);

#endif
