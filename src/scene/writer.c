// Appends records to a growing file, and stores a repeated array once.
#include "cook/cache.h"
#include "core/hash.h"
#include "scene/scene.h"
#include <string.h>

// Bytes that grow.
typedef struct heap {
    sup_pool pool;
    uint8_t *bytes;
    size_t size, capacity;
} heap;

// Finds a record by its id, or an array by its bytes.
typedef struct slot {
    uint64_t key;
    uint32_t value; // 0 if it is free
} slot;

struct sup_scene_writer {
    sup_pool pool;
    sup_walk walk;
    heap records, caches, entries, slots, file;
    uint32_t slots_used;
    sup_error failure;
};

static sup_scene_writer *writer_of(sup_walk *w) {
    return (sup_scene_writer *)(void *)((char *)w - offsetof(sup_scene_writer, walk));
}

// Adds zeroed bytes and returns them, or null.
static void *extend(sup_scene_writer *writer, heap *h, size_t size) {
    if (size > SUP_MOST_FILE_BYTES - h->size)
        sup_walk_fail(&writer->walk, SUP_ERROR_LIMIT, "the file would be past 2 GB");
    if (writer->walk.status != SUP_OK)
        return NULL;
    if (h->size + size > h->capacity || !h->bytes) {
        heap grown = {sup_pool_make(&writer->pool.allocator), NULL, h->size,
                      h->size + size + h->size / 2};
        grown.bytes = sup_pool_take_scratch(&grown.pool, grown.capacity, 1);
        if (!grown.bytes) {
            sup_walk_fail(&writer->walk, SUP_ERROR_OUT_OF_MEMORY, NULL);
            return NULL;
        }
        if (h->bytes)
            memcpy(grown.bytes, h->bytes, h->size);
        sup_pool_free(&h->pool);
        *h = grown;
    }
    h->size += size;
    return memset(h->bytes + h->size - size, 0, size);
}

static slot *slot_of(const heap *slots, uint64_t key) {
    slot *all = (slot *)(void *)slots->bytes;
    size_t mask = slots->size / sizeof *all - 1, at = (size_t)(key >> 32) & mask;
    while (all[at].value && all[at].key != key)
        at = (at + 1) & mask;
    return &all[at];
}

static void remember(sup_scene_writer *writer, uint64_t key, uint32_t value) {
    if ((size_t)2 * writer->slots_used * sizeof(slot) >= writer->slots.size) {
        heap grown = {0};
        if (!extend(writer, &grown,
                    writer->slots.size ? 2 * writer->slots.size : 64 * sizeof(slot)))
            return;
        const slot *old = (slot *)(void *)writer->slots.bytes;
        for (size_t i = 0; i < writer->slots.size / sizeof *old; i++)
            if (old[i].value)
                *slot_of(&grown, old[i].key) = old[i];
        sup_pool_free(&writer->slots.pool);
        writer->slots = grown;
    }
    *slot_of(&writer->slots, key) = (slot){key, value};
    writer->slots_used++;
}

static uint32_t recall(const sup_scene_writer *writer, uint64_t key) {
    return writer->slots.size ? slot_of(&writer->slots, key)->value : 0;
}

static uint64_t key_of(sup_record_kind kind, uint64_t id) {
    return hash_word(hash_word(1, kind), id);
}

static uint32_t find(sup_walk *w, sup_record_kind kind, uint64_t id) {
    return recall(writer_of(w), key_of(kind, id));
}

static void put(sup_walk *w, const void *bytes, size_t size) {
    void *to = extend(writer_of(w), &writer_of(w)->records, size);
    if (to)
        memcpy(to, bytes, size);
}

static void put_array(sup_walk *w, const void *data, size_t stride, size_t count, size_t size) {
    sup_scene_writer *writer = writer_of(w);
    size_t bytes = count * size, padded = (bytes + 3) / 4 * 4;
    put(w, &(uint32_t){SUP_ARRAY_FOLLOWS}, sizeof(uint32_t));
    uint32_t start = (uint32_t)writer->records.size;
    uint8_t *to = extend(writer, &writer->records, padded);
    if (!to)
        return;
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * size, (const char *)data + i * stride, size);
    uint64_t key = sup_hash_bytes(hash_word(2, bytes), to, bytes);
    uint32_t earlier = recall(writer, key);
    if (!earlier || earlier + padded > start ||
        w->reused + bytes > (uint64_t)SUP_MOST_REUSE * start ||
        memcmp(writer->records.bytes + earlier, to, bytes) != 0) {
        remember(writer, key, start);
        return;
    }
    memcpy(to - sizeof earlier, &earlier, sizeof earlier);
    writer->records.size = start;
    w->reused += bytes;
}

sup_status sup_scene_writer_create(const sup_allocator *allocator, sup_scene_writer **writer,
                                   sup_error *error) {
    static const sup_sink sink = {put, put_array, find};
    SUP_REQUIRE(writer, error);
    SUP_TRY(sup_allocator_check(allocator, error));
    SUP_TRY(sup_file_check_host(error));
    sup_scene_writer *made = SUP_NEW_OWNER(allocator, sup_scene_writer);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    made->walk = (sup_walk){.sink = &sink, .error = &made->failure};
    if (!extend(made, &made->records, sizeof(sup_file_header))) {
        sup_scene_writer_destroy(made);
        return SUP_FAIL_MEMORY(error);
    }
    *writer = made;
    return SUP_OK;
}

void sup_scene_writer_destroy(sup_scene_writer *writer) {
    if (!writer)
        return;
    const heap *heaps[] = {&writer->records, &writer->caches, &writer->entries, &writer->slots,
                           &writer->file};
    for (size_t i = 0; i < 5; i++)
        sup_pool_free(&heaps[i]->pool);
    sup_pool_free(&writer->pool);
}

static void add_cache(sup_scene_writer *writer, const sup_soft_asset_def *def) {
    sup_walk *w = &writer->walk;
    const void *cache = NULL;
    size_t size = 0;
    if (w->status == SUP_OK)
        w->status = sup_cache_make(def, w->pool, &cache, &size, w->error);
    uint8_t *to = extend(writer, &writer->caches, sizeof(uint64_t) + (size + 7) / 8 * 8);
    if (!to)
        return;
    memcpy(to, &(uint64_t){size}, sizeof(uint64_t));
    if (size > 0)
        memcpy(to + sizeof(uint64_t), cache, size);
}

static void add_record(sup_scene_writer *writer, sup_record_kind kind, sup_record *record,
                       uint64_t id) {
    sup_walk *w = &writer->walk;
    put(w, &(sup_record_header){kind, 0}, sizeof(sup_record_header));
    w->at = writer->records.size;
    if (kind == SUP_RECORD_SOFT_ASSET)
        add_cache(writer, &record->soft_asset);
    sup_walk_record(w, kind, record, &(uint64_t){id});
    sup_entry *entry = extend(writer, &writer->entries, sizeof *entry);
    if (!entry)
        return;
    uint32_t size = (uint32_t)(writer->records.size - w->at);
    memcpy(writer->records.bytes + w->at - sizeof size, &size, sizeof size);
    *entry = w->own;
    entry->id = id;
    w->entries = (sup_entry *)(void *)writer->entries.bytes;
    remember(writer, key_of(entry->kind, id), ++w->entry_count);
}

static sup_status outcome(const sup_scene_writer *writer, sup_error *error) {
    if (error && writer->walk.status != SUP_OK)
        *error = writer->failure;
    return writer->walk.status;
}

sup_status sup_scene_writer_add(sup_scene_writer *writer, sup_record_kind kind, const void *record,
                                uint64_t id, sup_error *error) {
    SUP_REQUIRE(writer, error);
    SUP_TRY(outcome(writer, error));
    sup_walk *w = &writer->walk;
    walk_expect(w, (uint32_t)kind < SUP_RECORD_KINDS, "there is no such kind of record");
    SUP_TRY(outcome(writer, error));
    sup_record whole;
    w->status = sup_record_widen(kind, record, &whole, w->error);
    SUP_TRY(outcome(writer, error));
    sup_pool scratch = sup_pool_make(&writer->pool.allocator);
    w->pool = &scratch;
    add_record(writer, kind, &whole, id);
    w->pool = NULL;
    sup_pool_free(&scratch);
    if (w->status != SUP_OK && w->status != SUP_ERROR_OUT_OF_MEMORY) {
        sup_error cause = writer->failure;
        sup_describe(w->error, w->status, "the %s: %s", sup_record_name(kind), cause.message);
    }
    return outcome(writer, error);
}

sup_status sup_scene_writer_finish(sup_scene_writer *writer, const void **bytes, size_t *size,
                                   sup_error *error) {
    SUP_REQUIRE(writer, error);
    SUP_REQUIRE(bytes, error);
    SUP_REQUIRE(size, error);
    size_t caches_offset = (writer->records.size + 7) / 8 * 8;
    writer->file.size = 0;
    uint8_t *file = extend(writer, &writer->file, caches_offset + writer->caches.size);
    if (!file)
        return outcome(writer, error);
    memcpy(file, writer->records.bytes, writer->records.size);
    if (writer->caches.size > 0)
        memcpy(file + caches_offset, writer->caches.bytes, writer->caches.size);
    sup_file_header header = {.format = SUP_SCENE_FORMAT,
                              .cache_version = SUP_CACHE_VERSION,
                              .size = (uint32_t)writer->file.size,
                              .caches_offset = (uint32_t)caches_offset,
                              .record_count = writer->walk.entry_count};
    memcpy(header.magic, SUP_FILE_MAGIC, sizeof header.magic);
    memcpy(file, &header, sizeof header);
    header.checksum = sup_file_checksum(file, header.size);
    memcpy(file, &header, sizeof header);
    // What would not load is better refused here.
    sup_scene *loaded;
    SUP_TRY(sup_scene_load(file, header.size, &writer->pool.allocator, &loaded, error));
    sup_scene_destroy(loaded);
    *bytes = file;
    *size = header.size;
    return SUP_OK;
}
