/* Tag sections: read, understood and written. */
#include "pgn.h"

#define NAME(text) {(Text)text, sizeof text - 1}
static const Slice KNOWN[OTHER_TAG] = {
    NAME("Event"),    NAME("Site"),  NAME("Date"),        NAME("Round"),
    NAME("White"),    NAME("Black"), NAME("Result"),      NAME("WhiteElo"),
    NAME("BlackElo"), NAME("ECO"),   NAME("TimeControl"), NAME("FEN"),
    NAME("UTCDate"),  NAME("SetUp"), NAME("Variant"),     NAME("MovetextStatus"),
};

bool is_utf8(Text at, Text end) {
    while (at < end) {
        uint32_t code = *at++;
        if (code < 0x80) continue;
        int more = code >= 0xF0 ? 3 : code >= 0xE0 ? 2 : 1;
        if (code < 0xC2 || code > 0xF4 || end - at < more) return false;
        code &= 0x3Fu >> more;
        for (int i = 0; i < more; i++) {
            if ((*at & 0xC0) != 0x80) return false;
            code = code << 6 | (*at++ & 0x3F);
        }
        if (code < (more == 3 ? 0x10000u : more == 2 ? 0x800u : 0x80u) || code > 0x10FFFF) return false;
        /* Surrogates are invalid; control codes are for the general reader to neutralise. */
        if (code >> 11 == 0x1B || code < 0xA0) return false;
    }
    return true;
}

static int known_tag(Slice name) {
    int known = 0;
    while (known < OTHER_TAG && !same_slice(name, KNOWN[known])) known++;
    return known;
}

void add_tag(Tags *tags, Slice name, Slice value) {
    int known = known_tag(name);
    tags->all[tags->count++] = (Tag){name, value, known};
    tags->known[known] = value;
}

static Text careful_value_end(Text start, Text end) {
    Text at = start;
    for (; end - at > 1 && *at != '"'; at++) {
        if (*at < ' ' || *at == 0x7F) return NULL;
        if (*at != '\\') continue;
        if (*++at != '"' && *at != '\\') return NULL;
    }
    return end - at > 1 && is_utf8(start, at) ? at : NULL;
}

/* The closing quote of a value with no stray quote, backslash or control code. */
HOT Text value_end(Text start, Text end) {
    for (Text at = start; end - at > 16; at += 16) {
        uint32_t stops = equal_in_16(at, '"') | equal_in_16(at, '\\') | unprintable_in_16(at);
        if (!stops) continue;
        at += lowest(stops);
        if (RARELY(*at != '"')) break;
        return at;
    }
    return careful_value_end(start, end);
}

static bool learn_name(TagName *slot, Text at, Text end) {
    Text stop = at;
    while (stop < end && is_name_byte(*stop)) stop++;
    if (!is_letter(*at) || stop - at > UINT8_MAX) return false;
    Slice name = {at, (size_t)(stop - at)};
    slot->length = (uint8_t)name.length;
    slot->known = (uint8_t)known_tag(name);
    return true;
}

/* Names are remembered by their bytes, up to the space after them. Returns NULL for a bad one. */
HOT const TagName *name_at(Tags *tags, Text at, Text end) {
    if (RARELY(end - at < 16))
        return learn_name(&tags->names[TAG_NAMES], at, end) ? &tags->names[TAG_NAMES] : NULL;
    uint64_t first = load_word(at), second = load_word(at + 8);
    uint64_t early = bytes_below(first, ' ' + 1), late = bytes_below(second, ' ' + 1);
    first &= early ^ (early - 1);
    second &= (late ^ (late - 1)) & all_if(!early);
    TagName *slot = &tags->names[early | late ? (first + 3 * second) * 0x9E3779B97F4A7C15 >> 56 : TAG_NAMES];
    if (RARELY(slot->key[0] != first || slot->key[1] != second || !(early | late) || !slot->length)) {
        if (!learn_name(slot, at, end)) return NULL;
        slot->key[0] = first, slot->key[1] = second;
    }
    return slot;
}

static bool repeats_a_name(const Tags *tags) {
    for (int i = 0; i < tags->count - 1; i++)
        if (same_slice(tags->all[i].name, tags->all[tags->count - 1].name)) return true;
    return false;
}

Text read_tags(Tags *tags, Text at, Text end) {
    uint64_t seen[TAG_NAMES / 64 + 1] = {0};
    memset(tags->known, 0, sizeof tags->known);
    tags->count = 0;
    while (end - at > 1 && *at == '[') {
        const TagName *name = name_at(tags, ++at, end);
        if (RARELY(!name || tags->count == MAX_TAGS || end - at < name->length + 4)) return NULL;
        Text value = at + name->length + 2;
        if (RARELY(value[-2] != ' ' || value[-1] != '"')) return NULL;
        Text close = value_end(value, end);
        if (RARELY(!close || end - close < 3 || close[1] != ']' || close - value > MAX_COMMENT)) return NULL;
        Slice text = {value, (size_t)(close - value)};
        tags->all[tags->count++] = (Tag){{at, name->length}, text, name->known};
        tags->known[name->known] = text;
        size_t slot = (size_t)(name - tags->names);
        if (RARELY(seen[slot / 64] & bit(slot % 64) || slot == TAG_NAMES) && repeats_a_name(tags))
            return NULL;
        seen[slot / 64] |= bit(slot % 64);
        at = close + 3;
        if (RARELY(close[2] != '\n') && close[2] != '\r') return NULL;
        if (close[2] == '\r' && at < end && *at == '\n') at++;
    }
    Text next = skip_spaces(at, end);
    return tags->count && (next == end || *next != '[') ? at : NULL;
}

Variant variant_named(Slice name) {
    /* The servers' wild/2 to wild/8 only start elsewhere; wild/0 and wild/1 castle by other rules. */
    static const char *const standard[] = {
        "",          "standard",      "standardchess",  "normal",        "normalchess",
        "chess",     "classical",     "classicalchess", "classic",       "regular",
        "orthodox",  "orthodoxchess", "fromposition",   "thematic",      "odds",
        "oddschess", "oddsgame",      "handicap",       "handicapchess", "nocastle",
        "wild2",     "wild3",         "wild4",          "wild5",         "wild6",
        "wild7",     "wild8",         "wild8a"};
    static const char *const shuffled[] = {"chess960",
                                           "960",
                                           "chess9lx",
                                           "frc",
                                           "dfrc",
                                           "doublefrc",
                                           "fischerandom",
                                           "fischerandomchess",
                                           "fischerrandom",
                                           "fischerrandomchess",
                                           "fischerrandom960",
                                           "doublefischerrandom",
                                           "freestyle",
                                           "freestylechess",
                                           "wildfr",
                                           "wild22"};
    char letters[24];
    size_t length = 0;
    for (size_t i = 0; i < name.length; i++) {
        if (length == sizeof letters - 1 || name.at[i] >= 0x80) return OTHER_VARIANT;
        if (is_letter(name.at[i]) || is_digit(name.at[i])) letters[length++] = (char)(name.at[i] | 32);
    }
    letters[length] = 0;
    for (size_t i = 0; i < sizeof standard / sizeof *standard; i++)
        if (!strcmp(letters, standard[i])) return STANDARD;
    for (size_t i = 0; i < sizeof shuffled / sizeof *shuffled; i++)
        if (!strcmp(letters, shuffled[i])) return CHESS960;
    return OTHER_VARIANT;
}

bool set_up(Game *game) {
    const Slice *known = game->tags.known;
    Variant variant = known[VARIANT].at ? variant_named(known[VARIANT]) : STANDARD;
    if (variant == OTHER_VARIANT || known[STATUS].at) return false;
    if (known[FEN].at)
        return same_slice(known[SET_UP], slice_of("1")) &&
               fen_read(&game->start, known[FEN].at, known[FEN].length, variant == CHESS960);
    game->start = initial_board;
    game->start.chess960 = variant == CHESS960;
    return true;
}

static int number_in(Slice text, size_t at, size_t digits) {
    int number = 0;
    for (size_t i = at; i < at + digits; i++) {
        if (i >= text.length || !is_digit(text.at[i])) return 0;
        number = number * 10 + (text.at[i] - '0');
    }
    return number;
}

int rating_of(Slice value) {
    int rating = value.length <= 4 ? number_in(value, 0, value.length) : 0;
    return rating ? rating : NO_VALUE;
}

Date date_of(const Tags *tags) {
    Slice text = tags->known[number_in(tags->known[DATE], 0, 4) ? DATE : UTC_DATE];
    Date date = {number_in(text, 0, 4), number_in(text, 5, 2), number_in(text, 8, 2)};
    if (text.length > 4 && is_digit(text.at[4])) date.month = 0;
    if (date.month > 12 || !date.year) date.month = 0;
    bool leap = date.year % 4 == 0 && (date.year % 100 || date.year % 400 == 0);
    static const int days[] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if (date.day > days[date.month] + (leap && date.month == 2)) date.day = 0;
    return date;
}

static void write_tag(Slice name, Slice value, Buffer *out) {
    if (!buffer_reserve(out, name.length + value.length + 6)) return;
    char *at = out->data + out->length;
    out->length += name.length + value.length + 6;
    if (value.at == name.at + name.length + 2) { /* still as one line in the input */
        memcpy(at, name.at - 1, name.length + value.length + 5);
    } else {
        *at = '[';
        memcpy(at + 1, name.at, name.length);
        memcpy(at + 1 + name.length, " \"", 2);
        memcpy(at + 3 + name.length, value.at, value.length);
        memcpy(at + 3 + name.length + value.length, "\"]", 2);
    }
    out->data[out->length - 1] = '\n';
}

static bool sorts_before(Slice a, Slice b) {
    size_t i = 0;
    while (i < a.length && i < b.length && a.at[i] == b.at[i]) i++;
    return i < b.length && (i == a.length || a.at[i] < b.at[i]);
}

void write_tags(const Tags *tags, const Layout *layout, Buffer *out) {
    const Tag *roster[ROSTER_SIZE] = {0}, *others[MAX_TAGS + 1];
    int count = 0;
    for (const Tag *tag = tags->all; tag < tags->all + tags->count; tag++) {
        if (tag->known < ROSTER_SIZE) {
            roster[tag->known] = tag;
        } else if (layout->extra_tags || tag->known == FEN || tag->known == SET_UP || tag->known == VARIANT) {
            int place = count++;
            for (; place && sorts_before(tag->name, others[place - 1]->name); place--)
                others[place] = others[place - 1];
            others[place] = tag;
        }
    }
    for (int i = 0; i < ROSTER_SIZE; i++) {
        if (roster[i])
            write_tag(roster[i]->name, roster[i]->value, out);
        else
            write_tag(KNOWN[i], slice_of(i == DATE ? "????.??.??" : "?"), out);
    }
    for (int i = 0; i < count; i++) write_tag(others[i]->name, others[i]->value, out);
    buffer_add(out, "\n", 1);
}
