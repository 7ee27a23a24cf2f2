/* The one splitter: where games start, for every reader. */
#ifndef MOVETEXT_SPLIT_H
#define MOVETEXT_SPLIT_H

#include "../base/bytes.h"

typedef const uint8_t *Text;

typedef struct {
    Text at;
    size_t length;
} Slice;

/* Where the game that starts at `at` ends and the next one starts. */
Text game_end(Text at, Text end);
/* The same, from just after a game's tags. */
Text movetext_end(Text at, Text end);
/* The start of a late game in text that begins with a game and may be cut anywhere; `at` if none. */
Text last_game_start(Text at, Text end);
/* The first whole tag line after a blank line, wherever `at` stands; `end` if none. */
Text first_sure_start(Text at, Text end);
bool follows_blank_line(Text start, Text at);
/* Line ends: LF, CR LF or CR. */
size_t count_lines(Text at, Text end);

HOT bool is_digit(uint8_t byte) { return (uint8_t)(byte - '0') < 10; }
HOT bool is_letter(uint8_t byte) { return (uint8_t)((byte | 32) - 'a') < 26; }
HOT bool is_name_byte(uint8_t byte) { return is_letter(byte) || is_digit(byte) || byte == '_'; }
HOT bool is_line_end(uint8_t byte) { return byte == '\n' || byte == '\r'; }
HOT bool is_blank(uint8_t byte) { return byte == ' ' || byte == '\t'; }
HOT bool is_space(uint8_t byte) { return byte <= ' ' && 0x100002600 >> byte & 1; }

HOT Text skip_blanks(Text at, Text end) {
    while (at < end && is_blank(*at)) at++;
    return at;
}

HOT Text skip_spaces(Text at, Text end) {
    while (at < end && is_space(*at)) at++;
    return at;
}

HOT Slice slice_of(const char *text) { return (Slice){(Text)text, strlen(text)}; }
HOT bool same_slice(Slice a, Slice b) {
    return a.length == b.length && (!a.length || !memcmp(a.at, b.at, a.length));
}

#endif
