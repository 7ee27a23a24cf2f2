#include "recall.h"

void add_score(Scores *scores, uint32_t key, float value) {
    if (2 * scores->count >= scores->mask) {
        uint32_t size = scores->mask ? 2 * (scores->mask + 1) : 64;
        Scores grown = {calloc(size, sizeof *grown.slots), size - 1, scores->count};
        if (!grown.slots) return;
        for (uint32_t i = 0; scores->slots && i <= scores->mask; i++)
            if (scores->slots[i].key) *score_slot(&grown, scores->slots[i].key) = scores->slots[i];
        free(scores->slots);
        *scores = grown;
    }
    *score_slot(scores, key) = (struct Score){key, value};
    scores->count++;
}

void free_recall(Recall *recall) {
    for (size_t i = 0; recall && i < recall->cell_count; i++) free(recall->cells[i].slots);
    if (recall) free(recall->cells), free(recall->weights.data);
    free(recall);
}
