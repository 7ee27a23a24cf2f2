#include "columns.h"

HOT void add_validity(Column *column, bool valid) {
    if (column->rows % 8 == 0) buffer_add(&column->valid, "", 1);
    if (!column->valid.failed) column->valid.data[column->rows / 8] |= (char)(valid << column->rows % 8);
    column->rows++;
}

HOT void add_int(Column *column, int32_t value) {
    add_validity(column, value != NO_VALUE);
    buffer_add_int(&column->values, value == NO_VALUE ? 0 : value);
}

static void end_run(Column *column, bool valid, size_t offset) {
    if (!column->rows) buffer_add_int(&column->offsets, 0);
    add_validity(column, valid);
    buffer_add_int(&column->offsets, (int32_t)offset);
}

static void add_text(Column *column, Slice text) {
    Buffer *values = &column->values;
    if (buffer_reserve(values, text.length)) {
        char *out = values->data + values->length;
        for (size_t i = 0; i < text.length; i++) {
            if (RARELY(text.at[i] == '\\') && i + 1 < text.length) i++;
            *out++ = (char)text.at[i];
        }
        values->length = (size_t)(out - values->data);
    }
    end_run(column, text.at != NULL, values->length);
}

static void add_moves(Column *column, const Game *game) {
    Buffer *values = &column->values;
    if (game->plies && buffer_reserve(values, 6 * (size_t)game->plies)) {
        char *out = write_uci_list(game->moves, game->plies, values->data + values->length);
        values->length = (size_t)(out - values->data) - 1;
    }
    end_run(column, true, values->length);
}

static int32_t days_since_1970(Date date) {
    if (!date.day) return NO_VALUE;
    int year = date.year - (date.month < 3), month = (date.month + 9) % 12;
    return year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + date.day - 719469;
}

/* Reads a decimal as a whole number of hundredths or thousandths. */
HOT int32_t read_decimal(Text *cursor, Text end, int32_t scale) {
    Text at = *cursor;
    int32_t number = 0;
    for (; at < end && is_digit(*at) && at - *cursor < 6; at++) number = number * 10 + (*at - '0');
    if (at == *cursor) return NO_VALUE;
    number *= scale;
    if (at < end && *at == '.')
        for (int32_t worth = scale / 10; ++at < end && is_digit(*at); worth /= 10)
            number += worth * (*at - '0');
    *cursor = at;
    return number;
}

HOT int32_t read_clock(Text *at, Text end) {
    int64_t total = 0;
    for (int part = 0; part < 3; part++, ++*at) {
        int32_t value = read_decimal(at, end, 1000);
        if (value == NO_VALUE) return NO_VALUE;
        total = total * 60 + value;
        if (*at == end || **at != ':') break;
    }
    return total > INT32_MAX ? NO_VALUE : (int32_t)total;
}

HOT int32_t read_signed(Text *at, Text end) {
    bool negative = *at < end && **at == '-';
    *at += *at < end && (**at == '-' || **at == '+');
    int32_t value = read_decimal(at, end, 100);
    return negative && value != NO_VALUE ? -value : value;
}

enum { CLOCK, EVAL, MATE };

HOT void read_commands(Slice comment, int32_t *values) {
    values[CLOCK] = values[EVAL] = values[MATE] = NO_VALUE;
    if (!comment.at) return;
    for (Text at = comment.at, end = at + comment.length; end - at > 7;) {
        if (*at++ != '[') continue;
        if (!memcmp(at, "%clk", 4) && is_space(at[4])) {
            at = skip_spaces(at + 5, end);
            values[CLOCK] = read_clock(&at, end);
        } else if (!memcmp(at, "%eval", 5) && is_space(at[5])) {
            at = skip_spaces(at + 6, end);
            bool mate = at < end && *at == '#';
            at += mate;
            int32_t value = read_signed(&at, end);
            values[mate ? MATE : EVAL] = mate && value != NO_VALUE ? value / 100 : value;
        }
    }
}

static void add_ints(Column *column, const int32_t (*values)[3], int kind, int count) {
    size_t rows = (size_t)column->rows, bytes = (rows + (size_t)count + 7) / 8;
    if (!buffer_reserve(&column->valid, (size_t)count) || !buffer_reserve(&column->values, 4 * (size_t)count))
        return;
    uint8_t *valid = (uint8_t *)column->valid.data;
    int32_t *out = (int32_t *)column->values.data;
    memset(valid + column->valid.length, 0, bytes - column->valid.length);
    for (int i = 0; i < count; i++, rows++) {
        bool known = values[i][kind] != NO_VALUE;
        valid[rows / 8] |= (uint8_t)(known << rows % 8);
        out[rows] = known ? values[i][kind] : 0;
    }
    column->rows += count;
    column->valid.length = bytes;
    column->values.length = 4 * rows;
}

/* Each list has an entry a ply, or is null if the game has no such value at all. */
static void add_commands(Column *lists, Game *game) {
    bool any[3] = {0};
    for (int ply = 0; ply < game->plies; ply++) {
        read_commands(game->comments[ply], game->commands[ply]);
        for (int kind = CLOCK; kind <= MATE; kind++) any[kind] |= game->commands[ply][kind] != NO_VALUE;
    }
    for (int kind = CLOCK; kind <= MATE; kind++) {
        if (any[kind])
            add_ints(&lists[2 * kind + 1], (const int32_t (*)[3])game->commands, kind, game->plies);
        end_run(&lists[2 * kind], any[kind], (size_t)lists[2 * kind + 1].rows);
    }
}

/* Whether a column of its own holds all that the tag says. */
static bool has_column(const Tag *tag, Date date, Slice result) {
    if (tag->known == RESULT) return same_slice(tag->value, result);
    if (tag->known == DATE) return date.day && tag->value.length == 10 && is_digit(tag->value.at[0]);
    if (tag->known == WHITE_ELO || tag->known == BLACK_ELO) return rating_of(tag->value) != NO_VALUE;
    return tag->known <= FEN || tag->known == STATUS;
}

void add_row(Column *columns, Game *game, Slice status) {
    static const int text_tags[] = {EVENT, SITE, ROUND, WHITE_NAME, BLACK_NAME, ECO, TIME_CONTROL, FEN};
    const Tags *tags = &game->tags;
    for (int i = COLUMN_EVENT; i <= COLUMN_FEN; i++) add_text(&columns[i], tags->known[text_tags[i]]);
    add_text(&columns[COLUMN_RESULT], game->tags.result);
    add_moves(&columns[COLUMN_MOVES], game);
    add_text(&columns[COLUMN_STATUS], status);
    Date date = date_of(tags);
    add_int(&columns[COLUMN_DATE], days_since_1970(date));
    add_int(&columns[COLUMN_YEAR], date.year ? date.year : NO_VALUE);
    add_int(&columns[COLUMN_WHITE_ELO], rating_of(tags->known[WHITE_ELO]));
    add_int(&columns[COLUMN_BLACK_ELO], rating_of(tags->known[BLACK_ELO]));
    add_int(&columns[COLUMN_PLIES], game->plies);
    add_commands(&columns[COLUMN_CLOCKS], game);
    for (const Tag *tag = tags->all; tag < tags->all + tags->count; tag++) {
        if (has_column(tag, date, game->tags.result)) continue;
        add_text(&columns[COLUMN_TAG_NAME], tag->name);
        add_text(&columns[COLUMN_TAG_VALUE], tag->value);
    }
    end_run(&columns[COLUMN_TAGS], true, (size_t)columns[COLUMN_TAG_NAME].rows);
}
