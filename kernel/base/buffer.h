/* A growing run of bytes. After a failed allocation it stays `failed`, and takes no more. */
#ifndef MOVETEXT_BUFFER_H
#define MOVETEXT_BUFFER_H

#include <stdlib.h>

#include "bits.h"

typedef struct {
    char *data;
    size_t length, capacity;
    bool failed;
} Buffer;

static inline bool buffer_grow(Buffer *buffer, size_t more) {
    size_t capacity = 2 * (buffer->length + more) + 256;
    char *data = buffer->failed ? NULL : realloc(buffer->data, capacity);
    if (!data) return !(buffer->failed = true);
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

HOT bool buffer_reserve(Buffer *buffer, size_t more) {
    return !RARELY(buffer->capacity - buffer->length <= more) || buffer_grow(buffer, more);
}

HOT void buffer_add(Buffer *buffer, const void *data, size_t length) {
    if (!buffer_reserve(buffer, length)) return;
    memcpy(buffer->data + buffer->length, data, length);
    buffer->length += length;
}

HOT void buffer_add_int(Buffer *buffer, int32_t value) { buffer_add(buffer, &value, sizeof value); }

#endif
