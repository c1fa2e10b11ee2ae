// Turns text, however it was saved, into UTF-8.
#include "io/support/file.h"

#include "core/utf8.h" // inline arithmetic alone
#include <stdlib.h>
#include <string.h>

#define REPLACEMENT_CHARACTER 0xFFFDU

static void put_utf8(io_bytes *text, uint32_t code) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int followers = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text->data[text->size++] = (uint8_t)(leads[followers] | code >> (6 * followers));
    while (followers-- > 0)
        text->data[text->size++] = (uint8_t)(0x80 | ((code >> (6 * followers)) & 0x3F));
}

// How many bytes at the start of `data` are ASCII, to the nearest 8 below.
static size_t plain_length(const uint8_t *data, size_t size) {
    size_t length = 0;
    for (uint64_t eight; length + sizeof eight <= size; length += sizeof eight) {
        memcpy(&eight, data + length, sizeof eight);
        if (eight & 0x8080808080808080U)
            break;
    }
    return length;
}

// Likewise for UTF-8, but it may stop after one character. 0 only if the first byte is a stray.
static size_t sound_length(const uint8_t *data, size_t size) {
    size_t length = plain_length(data, size);
    return length ? length : utf8_sequence_length(data, size);
}

static size_t count_stray_bytes(const uint8_t *data, size_t size) {
    size_t strays = 0;
    for (size_t at = 0; at < size;) {
        size_t length = sound_length(data + at, size - at);
        strays += length == 0;
        at += length ? length : 1;
    }
    return strays;
}

// Keeps what is UTF-8 already, since joined files may mix the two encodings.
static io_bytes from_windows_1252(const uint8_t *data, size_t size) {
    static const uint16_t from_0x80[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    io_bytes text = {IO_ALLOCATE(uint8_t, size + 2 * count_stray_bytes(data, size) + 1), 0};
    for (size_t at = 0; at < size;) {
        size_t length = sound_length(data + at, size - at);
        memcpy(text.data + text.size, data + at, length);
        text.size += length;
        if (length == 0)
            put_utf8(&text, data[at] < 0xA0 ? from_0x80[data[at] - 0x80] : data[at]);
        at += length ? length : 1;
    }
    return text;
}

static uint32_t utf16_unit(const uint8_t *data, size_t index, bool is_big_endian) {
    return (uint32_t)data[2 * index + !is_big_endian] << 8 | data[2 * index + is_big_endian];
}

static io_bytes from_utf16(const uint8_t *data, size_t size, bool is_big_endian) {
    size_t count = size / 2;
    io_bytes text = {IO_ALLOCATE(uint8_t, 3 * count + 1), 0};
    for (size_t i = 0; i < count; i++) {
        uint32_t code = utf16_unit(data, i, is_big_endian);
        uint32_t next = i + 1 < count ? utf16_unit(data, i + 1, is_big_endian) : 0;
        if ((code & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            i++;
        } else if ((code & 0xF800) == 0xD800) {
            code = REPLACEMENT_CHARACTER;
        }
        put_utf8(&text, code);
    }
    return text;
}

// Without a byte-order mark, UTF-16 shows by the zero half of its first, ASCII, character.
void io_convert_to_utf8(io_bytes *text) {
    const uint8_t *data = text->data;
    uint32_t first = text->size >= 2 ? utf16_unit(data, 0, true) : 0;
    io_bytes converted;
    if (first == 0xFEFF || (first && first < 0x80))
        converted = from_utf16(data, text->size, true);
    else if (first == 0xFFFE || (first && (first & 0x80FF) == 0))
        converted = from_utf16(data, text->size, false);
    else if (count_stray_bytes(data, text->size) > 0)
        converted = from_windows_1252(data, text->size);
    else
        return;
    free(text->data);
    *text = converted;
}

// ZBrush ends a file with a NUL, and DOS with Ctrl-Z; white space may follow either.
static size_t size_without_padding(const io_bytes *text) {
    size_t size = text->size;
    for (size_t i = size; i > 0 && text->data[i - 1] <= ' '; i--) {
        if (text->data[i - 1] == 0 || text->data[i - 1] == 0x1A)
            size = i - 1;
    }
    return size;
}

static void tidy(io_bytes *text) {
    uint8_t *data = text->data;
    size_t end = size_without_padding(text);
    size_t at = 0;
    while (end - at >= 3 && memcmp(data + at, "\xEF\xBB\xBF", 3) == 0)
        at += 3;
    size_t size = 0;
    for (; at < end; at++) {
        const uint8_t *stop = memchr(data + at, '\r', end - at);
        size_t length = stop ? (size_t)(stop - data) - at : end - at;
        memmove(data + size, data + at, length);
        size += length;
        at += length;
        if (stop && stop[1] != '\n')
            data[size++] = '\n';
    }
    data[size] = 0;
    text->size = size;
}

bool io_read_text(const char *path, io_bytes *text, sup_error *error) {
    if (!io_read_file(path, text, error))
        return false;
    io_convert_to_utf8(text);
    tidy(text);
    if (!memchr(text->data, 0, text->size))
        return true;
    size_t line = 1;
    for (const uint8_t *at = text->data; *at; at++)
        line += *at == '\n';
    free(text->data);
    *text = (io_bytes){0};
    return IO_FAIL(error, SUP_ERROR_BAD_DATA, "%s:%zu: holds binary data where text was expected",
                   path, line);
}

const char *io_arena_utf8(io_arena *arena, const char *text, size_t size) {
    return io_arena_adopt(arena, from_windows_1252((const uint8_t *)text, size).data);
}
