#include "fuzz/json_mutation.h"

#include "io/scene/document.h"
#include "support/testing.h"
#include <stdlib.h>

enum { GLB_SIZE = 8, GLB_JSON_SIZE = 12, GLB_JSON = 20 }; // offsets

static io_bytes dictionary;
static const char **words;
static size_t word_count;

typedef struct document {
    io_arena arena;
    const scene_value **values; // the root first
    size_t count;
    size_t start, end; // of the text in the file
} document;

void learn_words(const char *path) {
    if (!io_read_file(path, &dictionary, NULL))
        return;
    for (char *word = strtok((char *)dictionary.data, "\"\n"); word; word = strtok(NULL, "\"\n"))
        *IO_APPEND(words, word_count) = word;
}

static size_t below(uint64_t *seed, size_t limit) {
    return (size_t)random_between(seed, 0, (double)limit);
}

static const char *any_word(uint64_t *seed) {
    return word_count ? words[below(seed, word_count)] : "";
}

static void list_value(document *d, const scene_value *value) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it is a list of pointers
    *IO_APPEND(d->values, d->count) = value;
}

static document parse(io_bytes file) {
    document d = {.end = file.size};
    if (file.size > GLB_JSON && memcmp(file.data, "glTF", 4) == 0) {
        uint32_t size;
        memcpy(&size, file.data + GLB_JSON_SIZE, sizeof size);
        d.start = GLB_JSON;
        d.end = size <= file.size - GLB_JSON ? GLB_JSON + size : GLB_JSON;
    }
    if (d.end == d.start)
        return d;
    char *text = IO_ARENA_NEW(&d.arena, char, d.end - d.start + 1);
    memcpy(text, file.data + d.start, d.end - d.start);
    const scene_value *root = scene_parse(&d.arena, "", text, NULL);
    if (root)
        list_value(&d, root);
    for (size_t i = 0; i < d.count; i++)
        for (uint32_t j = 0; j < d.values[i]->count; j++)
            list_value(&d, &d.values[i]->items[j]);
    return d;
}

static void release(document *d) {
    json_decref(d->count ? d->values[0]->json : NULL);
    free(d->values);
    io_arena_free(&d->arena);
}

static const char *nearest_key(const scene_value *value) {
    while (value && !value->key)
        value = value->parent;
    return value ? value->key : "";
}

// Most often one of the same type under the same key, which is likely to fit.
static const scene_value *any_like(const document *d, const scene_value *like, uint64_t *seed) {
    const scene_value *value = d->values[below(seed, d->count)];
    for (size_t tries = below(seed, 4) ? 300 : 0; tries > 0; tries--) {
        if (value != like && json_typeof(value->json) == json_typeof(like->json) &&
            (tries < 20 || strcmp(nearest_key(value), nearest_key(like)) == 0))
            break;
        value = d->values[below(seed, d->count)];
    }
    return value;
}

static json_t *any_leaf(const json_t *old, uint64_t *seed) {
    static const double numbers[] = {
        0,  0,   1,     -1,  2,    3,    4,    0.5,  1e-6,  1e-20, 1e-44,        31,
        32, 255, 65536, 1e6, -1e6, 1e10, 1e19, 3e38, -3e38, 1e300, 2147483648.0, 4294967295.0};
    static const char *const others[] = {"null", "true", "false", "[]", "{}", "\"\"", "\"*\""};
    if (below(seed, 8) == 0)
        return json_loads(others[below(seed, COUNT_OF(others))], JSON_DECODE_ANY, NULL);
    if (json_is_string(old))
        return json_string(any_word(seed));
    double number = below(seed, 3) ? numbers[below(seed, COUNT_OF(numbers))]
                                   : json_number_value(old) + (below(seed, 2) ? 1 : -1);
    return fabs(number) < 1e15 && number == floor(number) ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

// Null removes it.
static void replace(const scene_value *value, json_t *with) {
    json_t *parent = value->parent->json;
    size_t index = (size_t)(value - value->parent->items);
    if (value->key)
        (void)(with ? json_object_set_new(parent, value->key, with)
                    : json_object_del(parent, value->key));
    else
        (void)(with ? json_array_set_new(parent, index, with) : json_array_remove(parent, index));
}

// Adds an item of a similar list or object, or a new key.
static void add_item(const scene_value *value, const document *source, uint64_t *seed) {
    const scene_value *like = any_like(source, value, seed);
    const scene_value *item = like->count ? &like->items[below(seed, like->count)] : like;
    bool is_new = below(seed, 4) == 0;
    json_t *copy = is_new ? any_leaf(NULL, seed) : json_deep_copy(item->json);
    if (json_is_array(value->json))
        json_array_append_new(value->json, copy);
    else
        json_object_set_new(value->json, item->key && !is_new ? item->key : any_word(seed), copy);
}

static void change(const document *d, const document *source, uint64_t *seed) {
    const scene_value *value = d->values[1 + below(seed, d->count - 1)];
    size_t choice = below(seed, 10);
    if (choice < 1)
        replace(value, NULL);
    else if (choice < 3)
        replace(value, json_deep_copy(any_like(source, value, seed)->json));
    else if (choice < 5 || source != d || value->count)
        add_item(value->count ? value : value->parent, source, seed);
    else
        replace(value, any_leaf(value->json, seed));
}

static size_t write_back(const document *d, io_bytes file, size_t room) {
    char *text = json_dumps(d->values[0]->json, JSON_COMPACT | JSON_REAL_PRECISION(10));
    size_t length = text ? strlen(text) : room, padded = (length + 3) / 4 * 4;
    size_t size = file.size - (d->end - d->start) + padded;
    if (text && size <= room) {
        memmove(file.data + d->start + padded, file.data + d->end, file.size - d->end);
        memset(file.data + d->start, ' ', padded);
        memcpy(file.data + d->start, text, length);
        if (d->start)
            memcpy(file.data + GLB_SIZE, (uint32_t[]){(uint32_t)size, (uint32_t)padded}, 8);
    }
    free(text);
    return text && size <= room ? size : 0;
}

size_t mutate_json(io_bytes input, size_t room, io_bytes other, uint64_t seed) {
    document d = parse(input), source = parse(other);
    size_t size = 0;
    if (d.count > 1) {
        change(&d, source.count ? &source : &d, &seed);
        size = write_back(&d, input, room);
    }
    release(&d);
    release(&source);
    return size;
}
