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
    int guess;
    switch (name.at[0]) {
    case 'E': guess = name.length == 3 ? ECO : EVENT; break;
    case 'S': guess = name.length == 4 ? SITE : SET_UP; break;
    case 'D': guess = DATE; break;
    case 'R': guess = name.length == 5 ? ROUND : RESULT; break;
    case 'W': guess = name.length == 5 ? WHITE_NAME : WHITE_ELO; break;
    case 'B': guess = name.length == 5 ? BLACK_NAME : BLACK_ELO; break;
    case 'T': guess = TIME_CONTROL; break;
    case 'F': guess = FEN; break;
    case 'U': guess = UTC_DATE; break;
    case 'V': guess = VARIANT; break;
    case 'M': guess = STATUS; break;
    default: return OTHER_TAG;
    }
    if (name.length != KNOWN[guess].length) return OTHER_TAG;
    for (size_t i = 1; i < name.length; i++)
        if (name.at[i] != KNOWN[guess].at[i]) return OTHER_TAG;
    return guess;
}

void add_tag(Tags *tags, Slice name, Slice value) {
    int known = name.length ? known_tag(name) : OTHER_TAG;
    tags->all[tags->count++] = (Tag){name, value, known};
    if (known != OTHER_TAG) tags->known[known] = value;
}

/* The closing quote of a value with no stray quote, backslash or control code. */
static Text value_end(Text at, Text end) {
    Text start = at;
    uint64_t high = 0;
    for (;; at += 2) {
        for (; end - at >= 8; at += 8) {
            uint64_t word = load_word(at);
            uint64_t found = bytes_equal(word, '"') | bytes_equal(word, '\\') | bytes_below(word, ' ') |
                             bytes_equal(word, 0x7F);
            high |= word;
            if (found) {
                at += lowest(found) / 8;
                break;
            }
        }
        while (at < end && *at != '"' && *at != '\\' && *at >= ' ' && *at != 0x7F) high |= *at++;
        if (end - at < 2) return NULL;
        if (*at == '"') return high & FILE_H && !is_utf8(start, at) ? NULL : at;
        /* An escaped quote before a bracket looks like the end of the tag to the splitter. */
        if (*at != '\\' || (at[1] != '"' && at[1] != '\\')) return NULL;
        Text next = skip_spaces(at + 2, end);
        if (at[1] == '"' && next < end && *next == ']') return NULL;
    }
}

static bool repeats_a_name(const Tags *tags) {
    for (int i = 0; i < tags->count - 1; i++)
        if (same_slice(tags->all[i].name, tags->all[tags->count - 1].name)) return true;
    return false;
}

Text read_tags(Tags *tags, Text at, Text end) {
    uint64_t seen[4] = {0};
    memset(tags->known, 0, sizeof tags->known);
    tags->count = 0;
    while (end - at > 1 && *at == '[') {
        Text name = ++at;
        uint32_t hash = 0;
        if (tags->count == MAX_TAGS || !is_letter(*at)) return NULL;
        for (; at < end && is_name_byte(*at); at++) hash = hash * 33 + *at;
        /* A value that starts with a bracket could also look like the end of the tag. */
        if (end - at < 4 || at[0] != ' ' || at[1] != '"' || *skip_spaces(at + 2, end - 1) == ']') return NULL;
        Text value = at + 2, close = value_end(value, end);
        if (!close || close[1] != ']' || close - value > MAX_COMMENT) return NULL;
        add_tag(tags, (Slice){name, (size_t)(at - name)}, (Slice){value, (size_t)(close - value)});
        hash = hash * 0x9E3779B1u >> 24;
        if (seen[hash >> 6] & bit(hash & 63) && repeats_a_name(tags)) return NULL;
        seen[hash >> 6] |= bit(hash & 63);
        at = close + 2;
        if (at == end || !is_line_end(*at)) return NULL;
        at += 1 + (end - at > 1 && at[0] == '\r' && at[1] == '\n');
    }
    Text next = skip_spaces(at, end);
    return tags->count && (next == end || *next != '[') ? at : NULL;
}

Variant variant_named(Slice name) {
    static const char *const standard[] = {"",          "standard",     "normal", "chess",
                                           "classical", "fromposition", "odds"};
    static const char *const shuffled[] = {
        "chess960",           "960",      "fischerandom", "frc", "fischerrandom", "freestylechess",
        "fischerrandomchess", "freestyle"};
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
