/* Export-format movetext: tokens filled into lines. writing/pgn.py follows the same rules. */
#ifndef MOVETEXT_PEN_H
#define MOVETEXT_PEN_H

#include "pgn.h"

typedef struct {
    char *at, *line, *limit; /* each token is followed by a space, which a line break may replace */
    Buffer *out;
    size_t width;
    size_t glued; /* 1 while an opening parenthesis waits for its token */
    bool comments, nags;
} Pen;

HOT void pen_sync(Pen *pen) { pen->out->length = (size_t)(pen->at - pen->out->data); }

HOT bool pen_open(Pen *pen, size_t room, size_t column) {
    if (!buffer_reserve(pen->out, room + 64)) return false;
    pen->at = pen->out->data + pen->out->length;
    pen->line = pen->at - column;
    pen->limit = pen->out->data + pen->out->capacity;
    return true;
}

HOT bool pen_reserve(Pen *pen, size_t room) {
    if (!RARELY((size_t)(pen->limit - pen->at) < room + 64)) return true;
    pen_sync(pen);
    return pen_open(pen, room, (size_t)(pen->at - pen->line));
}

/* Ends the token that was written from `pen->at` up to `end`. */
HOT void pen_token(Pen *pen, char *end) {
    char *start = pen->at - pen->glued;
    bool wrap = ((size_t)(end - pen->line) > pen->width) & (start != pen->line);
    /* Tags precede the first token, so the byte before a token always exists. */
    start[-1] = wrap ? '\n' : start[-1];
    pen->line = wrap ? start : pen->line;
    *end = ' ';
    pen->at = end + 1;
    pen->glued = 0;
}

HOT char *write_number(uint32_t number, char *out) {
    if (!RARELY(number > 99)) {
        *out = (char)('0' + number / 10);
        out += number > 9;
        *out = (char)('0' + number % 10);
        return out + 1;
    }
    int digits = 0;
    for (uint32_t rest = number; rest; rest /= 10) digits++;
    for (int i = digits; i--; number /= 10) out[i] = (char)('0' + number % 10);
    return out + digits;
}

HOT char *write_move_number(int number, int side, char *out) {
    return (char *)memcpy(write_number((uint32_t)number, out), "...", 4) + 1 + 2 * side;
}

HOT void pen_nag(Pen *pen, int nag) {
    *pen->at = '$';
    pen_token(pen, write_number((uint32_t)nag, pen->at + 1));
}

HOT void pen_open_variation(Pen *pen) {
    *pen->at++ = '(';
    pen->glued = 1;
}

HOT void pen_close_variation(Pen *pen) {
    if ((size_t)(pen->at - pen->line) > pen->width) {
        pen->at[-1] = '\n';
        pen->line = pen->at++;
    }
    pen->at[-1] = ')';
    *pen->at++ = ' ';
}

/* A comment that fits a line stays whole, so that commands such as [%clk] are not torn. Room for it
   must be reserved. */
HOT void pen_comment(Pen *pen, Text at, Text end) {
    char *out = pen->at;
    *out++ = '{';
    *out++ = ' ';
    for (bool spaced = true; at < end; spaced = *at++ <= ' ') {
        *out = *at <= ' ' ? ' ' : (char)*at;
        out += !(spaced && *at <= ' ');
    }
    *out++ = ' ';
    *out++ = '}';
    if (RARELY((size_t)(out - pen->at) + pen->glued > pen->width))
        /* A line must not start with "%", which hides it from some readers. */
        for (char *space = pen->at; space < out; space++)
            if (*space == ' ' && space[1] != '%') pen_token(pen, space);
    pen_token(pen, out);
}

#endif
