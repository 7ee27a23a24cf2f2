#include "selection.h"

static uint8_t folded(uint8_t byte) { return is_letter(byte) ? byte | 32 : byte; }

static bool contains(Slice text, Slice part) {
    for (size_t at = 0; at + part.length <= text.length; at++) {
        size_t i = 0;
        while (i < part.length && folded(text.at[at + i]) == folded(part.at[i])) i++;
        if (i == part.length) return true;
    }
    return false;
}

static bool holds(const Condition *condition, const Tags *tags) {
    if (condition->test == RESULT_IS) return same_slice(tags->result, condition->text);
    for (const Tag *tag = tags->all; tag < tags->all + tags->count; tag++) {
        if (!same_slice(tag->name, condition->name)) continue;
        Slice value = tag->value;
        if (condition->test == CONTAINS) return contains(value, condition->text);
        if (condition->test == STARTS_WITH && value.length > condition->text.length)
            value.length = condition->text.length;
        return same_slice(value, condition->text);
    }
    return false;
}

static int read_int(Text *at, Text end) {
    int number = 0;
    for (; *at < end && is_digit(**at); ++*at)
        if (number < 1000000) number = number * 10 + (**at - '0');
    return number;
}

/* Lichess's classes, by the time that 40 moves may take. */
static int speed_of(Slice control) {
    if (same_slice(control, slice_of("-"))) return CORRESPONDENCE;
    if (!control.length || !is_digit(*control.at)) return UNKNOWN_SPEED;
    Text at = control.at, end = at + control.length;
    int seconds = read_int(&at, end);
    if (at < end && *at == '/') at++, seconds = read_int(&at, end);
    if (at < end && *at == '+') at++, seconds += 40 * read_int(&at, end);
    static const int limits[] = {30, 180, 480, 1500, 86400};
    int speed = ULTRABULLET;
    while (speed < CORRESPONDENCE && seconds >= limits[speed]) speed++;
    return speed;
}

static bool rating_selected(const Selection *selection, Slice value) {
    int rating = rating_of(value);
    return rating != NO_VALUE && rating >= selection->min_rating &&
           (!selection->max_rating || rating <= selection->max_rating);
}

/* A partly known date passes if every day that it could be does. */
static bool date_selected(const Selection *selection, Date date) {
    int first = date.year * 10000 + (date.month ? date.month : 1) * 100 + (date.day ? date.day : 1);
    int last = date.year * 10000 + (date.month ? date.month : 12) * 100 + (date.day ? date.day : 31);
    return date.year && first >= selection->since && (!selection->until || last <= selection->until);
}

bool waits_for_reading(const Selection *selection) {
    for (int i = 0; i < selection->condition_count; i++) {
        int tag = known_tag(selection->conditions[i].name);
        if (tag == RESULT || tag == FEN || tag == SET_UP || tag == VARIANT || tag == STATUS) return true;
    }
    return false;
}

bool tags_selected(const Selection *selection, const Tags *tags) {
    for (int i = 0; i < selection->condition_count;) {
        bool any = false;
        int group = selection->conditions[i].group;
        for (; i < selection->condition_count && selection->conditions[i].group == group; i++)
            any = any || holds(&selection->conditions[i], tags);
        if (!any) return false;
    }
    if ((selection->since || selection->until) && !date_selected(selection, date_of(tags))) return false;
    if (selection->min_rating || selection->max_rating) {
        int passed = rating_selected(selection, tags->known[WHITE_ELO]) +
                     rating_selected(selection, tags->known[BLACK_ELO]);
        if (passed < (selection->either_rating ? 1 : 2)) return false;
    }
    return !selection->speeds || selection->speeds >> speed_of(tags->known[TIME_CONTROL]) & 1;
}

bool moves_selected(const Selection *selection, const Board *start, const Move *moves, int plies) {
    if (plies < selection->min_plies || plies > selection->max_plies) return false;
    const Board *wanted = selection->position;
    if (!wanted) return true;
    Board board = *start;
    for (int ply = 0;; play(&board, moves[ply++])) {
        if (board.sides[WHITE] == wanted->sides[WHITE] && !memcmp(board.on, wanted->on, 64) &&
            (selection->any_turn || board.turn == wanted->turn))
            return true;
        if (ply == plies) return false;
    }
}

uint64_t game_key(const Selection *selection, const Tags *tags, const Board *start, const Move *moves,
                  int plies) {
    uint64_t key = mix_bytes(board_hash(start), (Text)moves, (size_t)plies * sizeof *moves);
    for (int name = WHITE_NAME; name <= BLACK_NAME && selection->key == KEY_OF_PLAYERS_AND_MOVES; name++) {
        Slice player = tags->known[name].at ? tags->known[name] : slice_of("?");
        key = mix_bytes(key, player.at, player.length);
    }
    return key ? key : 1;
}

static uint64_t *place_for(uint64_t *slots, size_t size, uint64_t key) {
    size_t at = (size_t)key & (size - 1);
    while (slots[at] && slots[at] != key) at = (at + 1) & (size - 1);
    return &slots[at];
}

int keyset_add(KeySet *set, uint64_t key) {
    size_t index = (size_t)(key >> 56), size = set->shards[index].size;
    uint64_t *slots = set->shards[index].slots;
    if (set->shards[index].count * 4 >= size * 3) {
        size_t larger = size ? 2 * size : 16;
        uint64_t *grown = calloc(larger, sizeof *grown);
        if (!grown) return -1;
        for (size_t i = 0; i < size; i++)
            if (slots[i]) *place_for(grown, larger, slots[i]) = slots[i];
        free(slots);
        set->shards[index].slots = slots = grown;
        set->shards[index].size = size = larger;
    }
    uint64_t *slot = place_for(slots, size, key);
    if (*slot == key) return 0;
    *slot = key;
    set->shards[index].count++;
    return 1;
}

void keyset_free(KeySet *set) {
    for (int i = 0; i < SHARDS; i++) free(set->shards[i].slots);
}
