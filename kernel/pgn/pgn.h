/* The clean-PGN path. It reads a game only if it can account for every byte and has nothing to
   report; any other game is left, untouched, to the general reader. */
#ifndef MOVETEXT_PGN_H
#define MOVETEXT_PGN_H

#include "../base/buffer.h"
#include "../rules/spelling.h"
#include "lexeme.h"
#include "split.h"

enum { MAX_TAGS = 128, MAX_DEPTH = 500, MAX_COMMENT = 1 << 20, MAX_GAME = 16 << 20 };
enum { NO_VALUE = INT32_MIN };

typedef struct {
    Text at;
    size_t length;
} Slice;

typedef struct {
    Slice name, value; /* the value as written, with its escapes */
    int known;
} Tag;

/* The roster comes first, in export order. */
enum {
    EVENT,
    SITE,
    DATE,
    ROUND,
    WHITE_NAME,
    BLACK_NAME,
    RESULT,
    ROSTER_SIZE,
    WHITE_ELO = ROSTER_SIZE,
    BLACK_ELO,
    ECO,
    TIME_CONTROL,
    FEN,
    UTC_DATE,
    SET_UP,
    VARIANT,
    STATUS,
    OTHER_TAG
};

enum { TAG_NAMES = 256 };
typedef struct {
    uint64_t key[2];
    uint8_t length, known;
} TagName;

typedef struct {
    TagName names[TAG_NAMES + 1];
    Tag all[MAX_TAGS + 1];
    Slice known[OTHER_TAG + 1]; /* `at` is NULL for a missing tag */
    Slice result;               /* one of PGN's four, whatever the tag says */
    int count;
} Tags;

typedef enum { STANDARD, CHESS960, OTHER_VARIANT } Variant;

/* Reads the tag lines at `at`; returns their end, or NULL if they are not clean. */
Text read_tags(Tags *tags, Text at, Text end);
void add_tag(Tags *tags, Slice name, Slice value);
Variant variant_named(Slice name);
bool is_utf8(Text at, Text end);
int rating_of(Slice value); /* NO_VALUE if unknown */
typedef struct {
    int year, month, day; /* 0 if unknown */
} Date;
Date date_of(const Tags *tags); /* UTCDate stands in for an unknown Date */

HOT Slice slice_of(const char *text) { return (Slice){(Text)text, strlen(text)}; }
HOT bool same_slice(Slice a, Slice b) {
    return a.length == b.length && (!a.length || !memcmp(a.at, b.at, a.length));
}

/* What export format keeps. */
typedef struct {
    int width, comments, variations, nags, extra_tags;
} Layout;

void write_tags(const Tags *tags, const Layout *layout, Buffer *out);

/* A line of play that is being read. `board` is a checkpoint, before move number `played`. */
typedef struct {
    Board board, resume;
    int first, played;
} Line;

typedef struct {
    Tags tags;
    Board start;
    int plies;
    Move moves[4 * MAX_PLIES];      /* the main line, then any open variations */
    Slice comments[MAX_PLIES];      /* on request: from each main-line move's first comment to its last */
    int32_t commands[MAX_PLIES][3]; /* scratch for what those comments say */
    Line lines[MAX_DEPTH + 1];
    Lexicon lexicon;
} Game; /* starts zeroed */

typedef struct {
    const Layout *layout; /* NULL to write nothing */
    Buffer *out;
    bool keep_comments, refuse_null;
} Reading;

/* Sets the start from the tags. */
bool set_up(Game *game);
/* Replays the movetext at `at`; returns the end of its result, or NULL if it is not clean. */
Text read_movetext(Game *game, Text at, Text end, const Reading *reading);

#endif
