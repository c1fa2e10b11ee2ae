#include "scene/walk.h"

#include "core/utf8.h"
#include <string.h>

void sup_walk_fail(sup_walk *w, sup_status status, const char *what) {
    if (w->status == SUP_OK && status == SUP_ERROR_OUT_OF_MEMORY)
        w->status = SUP_FAIL_MEMORY(w->error);
    else if (w->status == SUP_OK)
        w->status = SUP_FAIL(w->error, status, "%s", what);
}

static const uint8_t *take(sup_walk *w, uint64_t size) {
    size = (size + 3) / 4 * 4;
    walk_expect(w, size <= w->end - w->at, "it claims more than it holds");
    if (w->status != SUP_OK)
        return NULL;
    w->at += (size_t)size;
    return w->bytes + w->at - size;
}

void sup_walk_words(sup_walk *w, void *words, size_t size) {
    if (w->sink) {
        w->sink->put(w, words, size);
        return;
    }
    const uint8_t *read = take(w, size);
    if (read)
        memcpy(words, read, size);
    else
        memset(words, 0, size);
}

void sup_walk_bool(sup_walk *w, bool *value) {
    uint32_t word = *value;
    sup_walk_choice(w, &word, 1);
    *value = word;
}

void sup_walk_choice(sup_walk *w, void *value, uint32_t last) {
    uint32_t word;
    memcpy(&word, value, sizeof word);
    SUP_WALK(w, word);
    walk_expect(w, word <= last, "it makes a choice that there is not");
    word = word <= last ? word : 0;
    memcpy(value, &word, sizeof word);
}

static const void *read_array(sup_walk *w, uint64_t count, size_t size) {
    uint32_t place;
    SUP_WALK(w, place);
    if (place == SUP_NO_ARRAY)
        return NULL;
    uint64_t bytes = count > UINT32_MAX ? UINT64_MAX / 2 : count * size;
    if (place == SUP_ARRAY_FOLLOWS)
        return take(w, bytes);
    walk_expect(w, place % 4 == 0 && place + bytes <= w->at, "an array lies outside the file");
    w->reused += bytes;
    walk_expect(w, w->reused <= (uint64_t)SUP_MOST_REUSE * w->at, "it uses arrays too often");
    return w->status == SUP_OK ? w->bytes + place : NULL;
}

static const void *walk_strided(sup_walk *w, const void *data, size_t stride, uint64_t count,
                                size_t size) {
    if (!w->sink)
        return read_array(w, count, size);
    walk_expect(w, !data || count <= INT32_MAX / size, "an array is past 2 GB");
    if (data && w->status == SUP_OK)
        w->sink->put_array(w, data, stride ? stride : size, (size_t)count, size);
    else
        w->sink->put(w, &(uint32_t){SUP_NO_ARRAY}, sizeof(uint32_t));
    return w->status == SUP_OK ? data : NULL;
}

const void *sup_walk_array(sup_walk *w, const void *data, uint64_t count, size_t size) {
    return walk_strided(w, data, 0, count, size);
}

void sup_walk_floats(sup_walk *w, sup_array *array, uint32_t count, size_t width) {
    array->data = walk_strided(w, array->data, array->stride, count, width * sizeof(float));
}

// With no 0 in it.
static bool is_utf8(const uint8_t *text, size_t length) {
    for (size_t at = 0, size; at < length; at += size) {
        size = text[at] ? utf8_sequence_length(text + at, length - at) : 0;
        if (size == 0)
            return false;
    }
    return true;
}

const char *sup_walk_text(sup_walk *w, const char *text) {
    text = text ? text : "";
    uint32_t length = (uint32_t)strlen(text);
    SUP_WALK(w, length);
    text = sup_walk_array(w, text, (uint64_t)length + 1, 1);
    walk_expect(w, text && text[length] == '\0' && is_utf8((const uint8_t *)text, length),
                "a name is not UTF-8 text");
    return w->status == SUP_OK ? text : "";
}

void *sup_walk_items(sup_walk *w, const void *items, uint32_t count, size_t size) {
    bool is_there = items != NULL;
    sup_walk_bool(w, &is_there);
    // Each takes a word at least.
    walk_expect(w, w->sink || !is_there || count <= (w->end - w->at) / 4,
                "it claims more than it holds");
    if (!is_there || w->status != SUP_OK)
        return NULL;
    void *copy =
        w->sink ? sup_pool_copy(w->pool, items, count, size) : sup_pool_take(w->pool, count, size);
    if (!copy)
        sup_walk_fail(w, SUP_ERROR_OUT_OF_MEMORY, NULL);
    return copy;
}

sup_entry sup_walk_id(sup_walk *w, sup_record_kind kind, uint64_t *id) {
    uint32_t number = w->sink && *id ? w->sink->find(w, kind, *id) : 0;
    bool is_missing = w->sink && *id && number == 0;
    SUP_WALK(w, number);
    sup_entry entry = {.kind = kind};
    if (number > 0 && number <= w->entry_count)
        entry = w->entries[number - 1];
    walk_expect(w, !is_missing && number <= w->entry_count && entry.kind == kind,
                "it refers to something that does not come before it");
    if (w->status != SUP_OK)
        entry = (sup_entry){0};
    *id = entry.id;
    w->referred = number - 1;
    return entry;
}
