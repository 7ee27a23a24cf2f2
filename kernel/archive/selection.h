/* Which games a user asked for, and which are the same game. */
#ifndef MOVETEXT_SELECTION_H
#define MOVETEXT_SELECTION_H

#include "../pgn/pgn.h"

enum { EQUALS, STARTS_WITH, CONTAINS /* ignoring ASCII case */, RESULT_IS };
enum { ULTRABULLET, BULLET, BLITZ, RAPID, CLASSICAL, CORRESPONDENCE, UNKNOWN_SPEED };
enum { NO_KEY, KEY_OF_PLAYERS_AND_MOVES, KEY_OF_MOVES };

/* A game passes if each group has a condition that holds. Groups are consecutive. */
typedef struct {
    int group, test;
    Slice name, text;
} Condition;

typedef struct {
    const Condition *conditions;
    int condition_count;
    int since, until; /* yyyymmdd; 0 for no bound */
    int min_rating, max_rating, either_rating;
    int speeds; /* a bit each; 0 for any */
    int min_plies, max_plies;
    const Board *position; /* NULL for any */
    int any_turn;
    int key;
} Selection;

/* Whether a condition is on a tag that reading the game may add or change. */
bool waits_for_reading(const Selection *selection);
bool tags_selected(const Selection *selection, const Tags *tags);
bool moves_selected(const Selection *selection, const Board *start, const Move *moves, int plies);
uint64_t game_key(const Selection *selection, const Tags *tags, const Board *start, const Move *moves,
                  int plies);

/* A set of keys. Shards grow one at a time, so that growing never doubles the memory. */
enum { SHARDS = 256 };
typedef struct {
    struct {
        uint64_t *slots;
        size_t size, count;
    } shards[SHARDS];
} KeySet;

int keyset_add(KeySet *set, uint64_t key); /* 1 if new, 0 if known, -1 if memory ran out */
void keyset_free(KeySet *set);

#endif
