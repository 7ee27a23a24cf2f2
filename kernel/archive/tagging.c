#include "tagging.h"

/* En passant is left out, as move orders that transpose differ in it. */
HOT uint64_t position_key(const Board *board) {
    const Squares *pieces = board->pieces;
    uint64_t key = mix(board->sides[WHITE] * 0xD6E8FEB86659FD93, pieces[PAWN] ^ board->castling);
    key = mix(key, pieces[KNIGHT] | pieces[QUEEN] | pieces[KING]);
    key = mix(key, pieces[BISHOP] | pieces[QUEEN]);
    return (mix(key, pieces[ROOK] | pieces[KING]) | 3) ^ (uint64_t)board->turn;
}

HOT size_t slot_of(const Openings *openings, uint64_t key) {
    size_t slot = (size_t)(key >> 32) % OPENING_SLOTS;
    while (openings->keys[slot] && openings->keys[slot] != key) slot = (slot + 1) % OPENING_SLOTS;
    return slot;
}

void add_opening(Openings *openings, const Move *moves, int plies, int32_t row) {
    Board board = initial_board;
    for (int ply = 0; ply < plies; ply++) play(&board, moves[ply]);
    uint64_t key = position_key(&board);
    size_t slot = slot_of(openings, key);
    if (!openings->keys[slot]) openings->keys[slot] = key, openings->rows[slot] = row;
}

int32_t find_opening(const Openings *openings, const Board *start, const Move *moves, int plies) {
    uint64_t keys[OPENING_PLIES + 1];
    Board board = *start;
    int ply = 0;
    for (keys[0] = position_key(&board); ply < plies && ply < OPENING_PLIES;) {
        play(&board, moves[ply++]);
        keys[ply] = position_key(&board);
    }
    for (; ply >= 0; ply--) {
        size_t slot = slot_of(openings, keys[ply]);
        if (openings->keys[slot]) return openings->rows[slot];
    }
    return -1;
}

static Tag *tag_named(Tags *tags, Slice name) {
    for (Tag *tag = tags->all; tag < tags->all + tags->count; tag++)
        if (same_slice(tag->name, name)) return tag;
    return NULL;
}

static void set_tag(Tags *tags, Slice name, Slice value, bool replace) {
    Tag *tag = tag_named(tags, name);
    if (!tag)
        add_tag(tags, name, value);
    else if (replace || !tag->value.length || same_slice(tag->value, slice_of("?")))
        tags->known[tag->known] = tag->value = value;
}

static void drop_tags(Tags *tags, Slice pattern) {
    bool open = pattern.length && pattern.at[pattern.length - 1] == '*';
    pattern.length -= open;
    int kept = 0;
    for (const Tag *tag = tags->all; tag < tags->all + tags->count; tag++) {
        Slice name = tag->name;
        if (open && name.length > pattern.length) name.length = pattern.length;
        bool needed =
            tag->known == RESULT || tag->known == FEN || tag->known == SET_UP || tag->known == VARIANT;
        if (needed || !same_slice(name, pattern))
            tags->all[kept++] = *tag;
        else
            tags->known[tag->known] = (Slice){0};
    }
    tags->count = kept;
}

/* The text up to the next tab, which is then passed. */
static Slice next_field(Text *at, Text end) {
    Text start = *at, tab = memchr(start, '\t', (size_t)(end - start));
    *at = tab ? tab + 1 : end;
    return (Slice){start, tab ? (size_t)(tab - start) : 0};
}

bool is_opening_tag(Slice name) {
    return same_slice(name, slice_of("ECO")) || same_slice(name, slice_of("Opening")) ||
           same_slice(name, slice_of("Variation")) || same_slice(name, slice_of("SubVariation"));
}

void name_opening(const Tagging *tagging, Game *game) {
    int32_t row = find_opening(tagging->openings, &game->start, game->moves, game->plies);
    if (row < 0 || (size_t)row >= tagging->names.length) return;
    Text at = tagging->names.at + row, end = tagging->names.at + tagging->names.length;
    set_tag(&game->tags, slice_of("ECO"), next_field(&at, end), tagging->replace);
    set_tag(&game->tags, slice_of("Opening"), next_field(&at, end), tagging->replace);
    if (!tagging->replace) return;
    drop_tags(&game->tags, slice_of("Variation"));
    drop_tags(&game->tags, slice_of("SubVariation"));
}

void edit_tags(const Tagging *tagging, Tags *tags) {
    for (int i = 0; i < tagging->edit_count; i++) {
        const Tag *edit = &tagging->edits[i];
        if (edit->value.at)
            set_tag(tags, edit->name, edit->value, true);
        else
            drop_tags(tags, edit->name);
    }
}
