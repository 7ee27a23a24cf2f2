/* What the searches of one piece of evidence share: a wider beam, or a search with another pin, meets
   mostly the same positions and the same moves again. */
#ifndef MOVETEXT_RECALL_H
#define MOVETEXT_RECALL_H

#include <stdlib.h>

#include "../base/buffer.h"

/* A table from keys other than 0 to scores. It starts zeroed, and grows. */
typedef struct {
    struct Score {
        uint32_t key;
        float value;
    } *slots;
    uint32_t mask, count;
} Scores;

HOT struct Score *score_slot(const Scores *scores, uint32_t key) {
    uint32_t at = key * 0x9E3779B1u >> 12;
    while (scores->slots[at & scores->mask].key && scores->slots[at & scores->mask].key != key) at++;
    return &scores->slots[at & scores->mask];
}

/* Forgets the score if memory runs out. */
void add_score(Scores *scores, uint32_t key, float value);

enum { SITUATION_SLOTS = 1 << 19, MOST_WEIGHT_BYTES = 12 << 20 };

/* What the prior made of a position. */
typedef struct {
    uint32_t key;
    float total;      /* of its moves' weights */
    uint32_t weights; /* where they end among the recalled ones; 0 if there was no room */
} Situation;

/* It starts zeroed. */
typedef struct {
    Scores *cells; /* each one's score for each move, in the order of the copies */
    size_t cell_count;
    Situation situations[SITUATION_SLOTS]; /* by hash */
    Buffer weights;
} Recall;

void free_recall(Recall *recall);

#endif
