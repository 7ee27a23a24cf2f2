/* Tag sections: read, understood and written. */
#include "pgn.h"

#define NAME(text) {(Text)text, sizeof text - 1}
static const Slice KNOWN[OTHER_TAG] = {
    NAME("Event"),    NAME("Site"),  NAME("Date"),        NAME("Round"),
    NAME("White"),    NAME("Black"), NAME("Result"),      NAME("WhiteElo"),
    NAME("BlackElo"), NAME("ECO"),   NAME("TimeControl"), NAME("FEN"),
    NAME("UTCDate"),  NAME("SetUp"), NAME("Variant"),     NAME("MovetextStatus"),
};

int known_tag(Slice name) {
    int known = 0;
    while (known < OTHER_TAG && !same_slice(name, KNOWN[known])) known++;
    return known;
}

void clear_tags(Tags *tags) {
    for (int known = 0; known < OTHER_TAG; known++) tags->known[known] = (Slice){0};
    tags->count = 0;
    tags->beyond_ascii = false;
    tags->games++;
}

void add_tag(Tags *tags, Slice name, Slice value) {
    int known = known_tag(name);
    tags->all[tags->count++] = (Tag){name, value, known};
    tags->known[known] = value;
}

void set_known_tag(Tags *tags, int known, Slice value) {
    if (same_slice(tags->known[known], value)) return;
    Tag *tag = tags->all + (tags->known[known].at ? 0 : tags->count++);
    while (tags->known[known].at && tag->known != known) tag++;
    *tag = (Tag){KNOWN[known], value, known};
    tags->known[known] = value;
}

static bool same_but_for_case(Slice a, Slice b) {
    size_t i = 0;
    while (a.length == b.length && i < a.length && (a.at[i] | 32) == (b.at[i] | 32)) i++;
    return i == a.length;
}

/* The general reader puts a name such as "white" into its usual case. */
static bool is_plain_name(Slice name) {
    if (!name.length || !is_letter(*name.at)) return false;
    for (size_t i = 0; i < name.length; i++)
        if (!is_name_byte(name.at[i])) return false;
    for (int known = 0; known < OTHER_TAG; known++)
        if (same_but_for_case(name, KNOWN[known])) return same_slice(name, KNOWN[known]);
    return true;
}

static bool is_new_name(const Tags *tags, Slice name) {
    for (int i = 0; i < tags->count; i++)
        if (same_slice(tags->all[i].name, name)) return false;
    return true;
}

/* Which tag a name is, or -1 for a bad or repeated one. Short names are remembered by their bytes. */
HOT int kind_of_name(Tags *tags, Slice name, Text end) {
    static const uint8_t ONES[32] = {255, 255, 255, 255, 255, 255, 255, 255,
                                     255, 255, 255, 255, 255, 255, 255, 255};
    if (RARELY(name.length - 1 >= 16)) return is_plain_name(name) && is_new_name(tags, name) ? OTHER_TAG : -1;
    uint8_t padded[16] = {0};
    Text text = RARELY(end - name.at < 16) ? memcpy(padded, name.at, name.length) : name.at,
         mask = ONES + 16 - name.length;
    uint64_t first = load_word(text) & load_word(mask), second = load_word(text + 8) & load_word(mask + 8);
    TagName *slot = &tags->names[(first + 3 * second) * 0x9E3779B97F4A7C15 >> 56];
    if (RARELY(slot->game == tags->games) && !is_new_name(tags, name)) return -1;
    if (RARELY(slot->key[0] != first || slot->key[1] != second)) {
        if (!is_plain_name(name)) return -1;
        *slot = (TagName){{first, second}, 0, known_tag(name)};
    }
    slot->game = tags->games;
    return slot->known;
}

HOT uint32_t tag_stops(Text at) {
    Sixteen bytes = load_16(at);
    return hits_of(either(either(equal_in(bytes, '"'), equal_in(bytes, '\\')), outside_in(bytes, '~')));
}

/* The closing quote of a value with no stray quote, backslash or control code; or NULL. */
static Text value_end(Tags *tags, Text at, Text end) {
    while (end - at > 1) {
        uint32_t stops = end - at > 17 ? tag_stops(at) : 1;
        at += stops ? lowest(stops) : 16;
        if (!stops) continue;
        if (*at == '"') return at;
        if (*at < ' ' || *at == 0x7F) return NULL;
        tags->beyond_ascii |= *at >= 0x80;
        if (*at++ != '\\') continue;
        if (*at != '"' && *at != '\\') return NULL;
        at++;
    }
    return NULL;
}

/* Each cutter finds the name and value of the tag at `at`, and returns its end or NULL. */
static Text cut_any_tag(Tags *tags, Tag *tag, Text at, Text end) {
    tag->name.at = at = skip_blanks(at + 1, end);
    while (at < end && is_name_byte(*at)) at++;
    tag->name.length = (size_t)(at - tag->name.at);
    if ((at = skip_blanks(at, end)) == end || *at != '"') return NULL;
    Text close = value_end(tags, ++at, end);
    if (!close || close - at > MAX_COMMENT) return NULL;
    tag->value = (Slice){at, (size_t)(close - at)};
    close = skip_blanks(close + 1, end);
    return close < end && *close == ']' ? close + 1 : NULL;
}

/* A short tag in export format, whose first two stops are its quotes. */
HOT Text cut_usual_tag(Tag *tag, Text at, Text end) {
    if (RARELY(end - at < 66)) return NULL;
    uint64_t stops = tag_stops(at) | tag_stops(at + 16) << 16;
    if (!several(stops)) {
        stops |= (uint64_t)(tag_stops(at + 32) | tag_stops(at + 48) << 16) << 32;
        if (RARELY(!several(stops))) return NULL;
    }
    Text open = at + lowest(stops), close = at + lowest(stops & (stops - 1));
    if (RARELY(memcmp(open - 1, " \"", 2) || memcmp(close, "\"]", 2))) return NULL;
    tag->name = (Slice){at + 1, (size_t)(open - at - 2)};
    tag->value = (Slice){open + 1, (size_t)(close - open - 1)};
    return close + 2;
}

Text read_tags(Tags *tags, Text start, Text end) {
    clear_tags(tags);
    Text stop = NULL;
    for (Text at = start; at < end && *at == '[';) {
        Tag *tag = tags->all + tags->count;
        if (RARELY(tags->count == MAX_TAGS)) return NULL;
        if (RARELY(!(stop = cut_usual_tag(tag, at, end)) ||
                   (tag->known = kind_of_name(tags, tag->name, end)) < 0)) {
            if (!(stop = cut_any_tag(tags, tag, at, end))) return NULL;
            if ((tag->known = kind_of_name(tags, tag->name, end)) < 0) return NULL;
        }
        /* The splitter starts another game there. */
        if (RARELY(tags->count && tag->known == EVENT) && follows_blank_line(start, at)) return NULL;
        tags->known[tag->known] = tag->value;
        tags->count++;
        at = end - stop > 1 && !memcmp(stop, "\n[", 2) ? stop + 1 : skip_spaces(stop, end);
    }
    return stop;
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

bool set_up(Game *game, bool strict) {
    const Slice *known = game->tags.known;
    Variant variant = known[VARIANT].at ? variant_named(known[VARIANT]) : STANDARD;
    if (variant == OTHER_VARIANT || known[STATUS].at) return false;
    if (known[SET_UP].at && !same_slice(known[SET_UP], slice_of(known[FEN].at ? "1" : "0"))) return false;
    if (known[FEN].at) {
        if (!known[SET_UP].at && strict) return false;
        set_known_tag(&game->tags, SET_UP, slice_of("1"));
        return fen_read(&game->start, known[FEN].at, known[FEN].length, variant == CHESS960);
    }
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

bool has_standard_date(const Tags *tags) {
    Slice text = tags->known[DATE];
    if (!text.at) return true;
    if (text.length != 10 || text.at[4] != '.' || text.at[7] != '.') return false;
    Date date = number_in(text, 0, 4) ? date_of(tags) : (Date){0};
    return (date.year || !memcmp(text.at, "????", 4)) && (date.month || !memcmp(text.at + 5, "??", 2)) &&
           (date.day || !memcmp(text.at + 8, "??", 2));
}

static void write_tag(Slice name, Slice value, Buffer *out) {
    if (!buffer_reserve(out, name.length + value.length + 6)) return;
    char *at = out->data + out->length;
    out->length += name.length + value.length + 6;
    if (value.at == name.at + name.length + 2) { /* they stand together in the input */
        memcpy(at + 1, name.at, name.length + 2 + value.length);
    } else {
        memcpy(at + 1, name.at, name.length);
        memcpy(at + 3 + name.length, value.at, value.length);
    }
    *at = '[';
    memcpy(at + 1 + name.length, " \"", 2);
    memcpy(at + 3 + name.length + value.length, "\"]\n", 3);
}

static bool sorts_before(Slice a, Slice b) {
    size_t i = 0;
    while (i < a.length && i < b.length && a.at[i] == b.at[i]) i++;
    return i < b.length && (i == a.length || a.at[i] < b.at[i]);
}

static bool is_needed_to_read(int known) {
    return known == FEN || known == SET_UP || known == VARIANT || known == STATUS;
}

void write_tags(const Tags *tags, const Layout *layout, Buffer *out) {
    const Tag *roster[ROSTER_SIZE] = {0}, *others[MAX_TAGS + ADDED_TAGS];
    int count = 0;
    for (const Tag *tag = tags->all; tag < tags->all + tags->count; tag++) {
        if (tag->known < ROSTER_SIZE) {
            roster[tag->known] = tag;
        } else if (layout->extra_tags || is_needed_to_read(tag->known)) {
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
