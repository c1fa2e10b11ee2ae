// The file is a header, objects, a table of their offsets, and a trailer that finds the table.
// All numbers are big-endian.
#include "io/effect/binary_plist.h"

#include "io/support/base64.h"
#include <string.h>

#define HEADER "bplist00"

enum { HEADER_BYTES = 8, TRAILER_BYTES = 32, MOST_KEYS = 4096, SHORT_TEXT_BYTES = 256 };

// An object's first byte: its kind in the high half, and its length or the like in the low.
enum { SIMPLE = 0, INTEGER = 1, REAL = 2, DATA = 4, ASCII = 5, UTF16 = 6, DICTIONARY = 13 };
enum { IS_FALSE = 8, IS_TRUE = 9, LENGTH_FOLLOWS = 15 };

typedef struct reader {
    io_bytes file;
    io_arena arena;
    uint64_t offset_bytes, reference_bytes, object_count, table;
    uint64_t long_text_bytes; // many keys can share one object, so these are counted
    bool is_damaged;
} reader;

typedef struct object {
    unsigned kind;
    uint64_t length, at; // `at` is where its content starts
} object;

static bool holds(reader *r, uint64_t at, uint64_t count, uint64_t item_bytes) {
    r->is_damaged |= at > r->file.size || count > (r->file.size - at) / item_bytes;
    return !r->is_damaged;
}

// Its lowest 64 bits.
static uint64_t number_at(reader *r, uint64_t at, uint64_t bytes) {
    uint64_t number = 0;
    for (uint64_t i = 0; i < bytes && holds(r, at, bytes, 1); i++)
        number = number << 8 | r->file.data[at + i];
    return number;
}

static object object_of(reader *r, uint64_t index) {
    r->is_damaged |= index >= r->object_count;
    uint64_t at = number_at(r, r->table + index * r->offset_bytes, r->offset_bytes);
    unsigned marker = (unsigned)number_at(r, at, 1);
    object found = {marker >> 4, marker & 15, at + 1};
    if (found.kind >= DATA && found.length == LENGTH_FOLLOWS) {
        uint64_t bytes = (uint64_t)1 << (number_at(r, found.at, 1) & 3);
        found.length = number_at(r, found.at + 1, bytes);
        found.at += 1 + bytes;
    }
    return found;
}

static const char *real_text(reader *r, object o) {
    r->is_damaged |= o.length != 2 && o.length != 3;
    uint64_t bits = number_at(r, o.at, (uint64_t)1 << o.length);
    float narrow;
    double wide;
    memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return io_arena_print(&r->arena, "%.17g", o.length == 2 ? narrow : wide);
}

static const char *utf16_text(reader *r, const uint8_t *units, size_t size) {
    io_bytes text = {IO_ALLOCATE(uint8_t, size + 3), size + 2};
    text.data[1] = ' '; // which shows the byte order
    memcpy(text.data + 2, units, size);
    io_convert_to_utf8(&text);
    return (const char *)io_arena_adopt(&r->arena, text.data) + 1;
}

static const char *long_text(reader *r, object o) {
    size_t unit = o.kind == UTF16 ? 2 : 1;
    if (!holds(r, o.at, o.length, unit))
        return NULL;
    size_t size = (size_t)o.length * unit;
    r->long_text_bytes += size > SHORT_TEXT_BYTES ? size : 0;
    if (!holds(r, 0, r->long_text_bytes, 1))
        return NULL;
    const uint8_t *bytes = r->file.data + o.at;
    return o.kind == DATA    ? io_base64_encode(&r->arena, bytes, size)
           : o.kind == ASCII ? io_arena_utf8(&r->arena, (const char *)bytes, size)
                             : utf16_text(r, bytes, size);
}

// Of the object that the reference at `at` names. Null for a kind that has none.
static const char *text_at(reader *r, uint64_t at) {
    object o = object_of(r, number_at(r, at, r->reference_bytes));
    switch (o.kind) {
    case SIMPLE:
        return o.length == IS_TRUE ? "true" : o.length == IS_FALSE ? "false" : NULL;
    case INTEGER: // only those of 8 bytes can be negative
        r->is_damaged |= o.length > 4;
        return io_arena_print(&r->arena, "%lld",
                              (long long)number_at(r, o.at, (uint64_t)1 << o.length));
    case REAL:
        return real_text(r, o);
    case DATA:
    case ASCII:
    case UTF16:
        return long_text(r, o);
    default:
        return NULL;
    }
}

static object read_trailer(reader *r) {
    uint64_t at = r->file.size - TRAILER_BYTES;
    r->offset_bytes = number_at(r, at + 6, 1);
    r->reference_bytes = number_at(r, at + 7, 1);
    r->object_count = number_at(r, at + 8, 8);
    r->table = number_at(r, at + 24, 8);
    r->is_damaged |= r->offset_bytes < 1 || r->offset_bytes > 8 || r->reference_bytes < 1 ||
                     r->reference_bytes > 8 || r->table < HEADER_BYTES;
    return !r->is_damaged && holds(r, r->table, r->object_count, r->offset_bytes)
               ? object_of(r, number_at(r, at + 16, 8))
               : (object){0};
}

bool io_is_binary_plist(io_bytes file) {
    return file.size >= HEADER_BYTES && memcmp(file.data, HEADER, HEADER_BYTES) == 0;
}

bool io_read_binary_plist(const char *path, io_bytes file, io_plist_visitor *visit, void *user,
                          sup_error *error) {
    reader r = {.file = file, .is_damaged = file.size < HEADER_BYTES + TRAILER_BYTES};
    object top = read_trailer(&r);
    if (!r.is_damaged && (top.kind != DICTIONARY || top.length > MOST_KEYS))
        return IO_FAIL(error, SUP_ERROR_BAD_DATA,
                       "%s: is not a particle effect: that is a dictionary of at most %d keys",
                       path, MOST_KEYS);
    for (uint64_t i = 0; i < top.length && !r.is_damaged; i++) {
        const char *key = text_at(&r, top.at + i * r.reference_bytes);
        const char *text = text_at(&r, top.at + (top.length + i) * r.reference_bytes);
        if (key && text && !r.is_damaged)
            visit(key, text, user);
    }
    io_arena_free(&r.arena);
    return !r.is_damaged || IO_FAIL(error, SUP_ERROR_BAD_DATA,
                                    "%s: this binary property list is damaged or cut short", path);
}
