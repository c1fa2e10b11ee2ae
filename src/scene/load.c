// Checks a file's records, cooks its assets and keeps what is drawn.
#include "cook/cache.h"
#include "core/float_mode.h"
#include "scene/scene.h"
#include <string.h>

typedef struct loading {
    sup_scene *scene;
    sup_walk walk;
    const uint8_t *caches; // those not yet used; null if they are of another version
    size_t caches_size;
} loading;

sup_status sup_scene_blame(const sup_scene *scene, uint32_t place, sup_status status,
                           sup_error *error) {
    if (!error || status == SUP_OK || status == SUP_ERROR_OUT_OF_MEMORY)
        return status;
    sup_error cause = *error;
    const sup_entry *entry = &scene->entries[place];
    return SUP_FAIL(error, status, "the %s at byte %u: %s",
                    sup_record_name(record_header(scene, entry).kind),
                    entry->offset - (uint32_t)sizeof(sup_record_header), cause.message);
}

sup_status sup_scene_read(const sup_scene *scene, sup_walk *w, uint32_t place, sup_record *record,
                          uint64_t *id) {
    sup_record_header header = record_header(scene, &scene->entries[place]);
    w->at = scene->entries[place].offset;
    w->end = w->at + header.size;
    w->entry_count = place;
    *id = 0;
    sup_record_init(header.kind, record);
    sup_walk_record(w, header.kind, record, id);
    walk_expect(w, w->at == w->end, "it holds more than it should");
    return w->status;
}

// Finds where each record is, and makes room for those that are kept.
static sup_status list_records(sup_scene *scene, const sup_file_header *file, sup_error *error) {
    uint32_t at = sizeof *file, counts[SUP_RECORD_KINDS] = {0};
    for (uint32_t i = 0; i < file->record_count; i++) {
        sup_record_header header = {SUP_RECORD_KINDS, 0};
        uint32_t left = file->caches_offset - at;
        if (left >= sizeof header)
            memcpy(&header, scene->bytes + at, sizeof header);
        if (header.kind >= SUP_RECORD_KINDS || header.size % 4 != 0 ||
            header.size > left - sizeof header)
            return SUP_FAIL(error, SUP_ERROR_BAD_DATA, "there is no record at byte %u", at);
        at += (uint32_t)sizeof header;
        scene->entries[i].offset = at;
        at += header.size;
        counts[header.kind]++;
    }
    if (counts[SUP_RECORD_WORLD] != 1 || counts[SUP_RECORD_SCENE_VIEW] != 1 ||
        counts[SUP_RECORD_NODE] != counts[SUP_RECORD_SCENE_NODE])
        return SUP_FAIL(error, SUP_ERROR_BAD_DATA,
                        "a scene has one world, one view, and a node to draw for each node");
    scene->entry_count = file->record_count;
    for (uint32_t kind = SUP_RECORD_SCENE_TEXTURE; kind < SUP_RECORD_KINDS; kind++) {
        sup_record blank;
        sup_record_init(kind, &blank);
        scene->stage[kind - SUP_RECORD_SCENE_TEXTURE] =
            (sup_stage_list){0, blank.size, sup_pool_take(&scene->pool, counts[kind], blank.size)};
    }
    scene->object_entries = SUP_TAKE(&scene->pool, uint32_t, counts[SUP_RECORD_SCENE_OBJECT]);
    return scene->pool.failed ? SUP_FAIL_MEMORY(error) : SUP_OK;
}

static sup_status load_soft_asset(loading *l, sup_soft_asset_def *def, sup_soft_asset **asset) {
    sup_error *error = l->walk.error;
    def->allocator = l->scene->pool.allocator;
    if (!l->caches) {
        l->scene->recooked_count++;
        return sup_soft_asset_cook(def, asset, error);
    }
    uint64_t size = UINT64_MAX;
    if (l->caches_size >= sizeof size)
        memcpy(&size, l->caches, sizeof size);
    if (size >= l->caches_size || sizeof size + (size + 7) / 8 * 8 > l->caches_size)
        return SUP_FAIL(error, SUP_ERROR_BAD_DATA, "its cache is missing");
    const uint8_t *cache = l->caches + sizeof size;
    l->caches += sizeof size + (size + 7) / 8 * 8;
    l->caches_size -= (size_t)(sizeof size + (size + 7) / 8 * 8);
    if ((uintptr_t)cache % 8 != 0)
        cache = sup_pool_copy(l->walk.pool, cache, (size_t)size, 1);
    return cache ? sup_cache_load(def, cache, (size_t)size, asset, error) : SUP_FAIL_MEMORY(error);
}

static sup_status keep(loading *l, sup_record_kind kind, sup_record *record, sup_entry *entry) {
    sup_scene *scene = l->scene;
    if (kind == SUP_RECORD_WORLD) {
        scene->world = record->world;
    } else if (kind == SUP_RECORD_SOFT_ASSET) {
        sup_soft_asset *asset;
        SUP_TRY(load_soft_asset(l, &record->soft_asset, &asset));
        entry->id = (uintptr_t)asset;
    } else if (kind == SUP_RECORD_CHAIN_ASSET) {
        sup_chain_asset *asset;
        record->chain_asset.allocator = scene->pool.allocator;
        SUP_TRY(sup_chain_asset_cook(&record->chain_asset, &asset, l->walk.error));
        entry->id = (uintptr_t)asset;
    } else if (record_is_of_stage(kind)) {
        sup_stage_list *list = &scene->stage[kind - SUP_RECORD_SCENE_TEXTURE];
        if (kind == SUP_RECORD_SCENE_OBJECT)
            scene->object_entries[list->count] = l->walk.referred;
        memcpy(list->items + (size_t)list->count++ * list->size, record, list->size);
    } else {
        entry->id = 1; // until an instance makes it, so that it is told from none
    }
    return SUP_OK;
}

static sup_status load_record(loading *l, uint32_t place) {
    sup_scene *scene = l->scene;
    sup_entry *entry = &scene->entries[place];
    sup_record_kind kind = record_header(scene, entry).kind;
    sup_pool scratch = sup_pool_make(&scene->pool.allocator);
    l->walk.pool = kind == SUP_RECORD_WORLD || record_is_of_stage(kind) ? &scene->pool : &scratch;
    sup_record record;
    uint64_t id;
    sup_status status = sup_scene_read(scene, &l->walk, place, &record, &id);
    if (status == SUP_OK) {
        *entry = l->walk.own;
        status = keep(l, kind, &record, entry);
    }
    sup_pool_free(&scratch);
    l->walk.pool = NULL;
    if (status != SUP_OK && status != SUP_ERROR_OUT_OF_MEMORY && status != SUP_ERROR_UNSUPPORTED)
        status = SUP_ERROR_BAD_DATA;
    return sup_scene_blame(scene, place, status, l->walk.error);
}

static sup_status load(sup_scene *scene, const uint8_t *bytes, const sup_file_header *file,
                       sup_error *error) {
    scene->bytes = sup_pool_take_scratch(&scene->pool, file->caches_offset, 1);
    scene->entries = SUP_TAKE(&scene->pool, sup_entry, file->record_count);
    if (scene->pool.failed)
        return SUP_FAIL_MEMORY(error);
    memcpy(scene->bytes, bytes, file->caches_offset);
    SUP_TRY(list_records(scene, file, error));
    loading l = {scene,
                 {.bytes = scene->bytes, .entries = scene->entries, .error = error},
                 file->cache_version == SUP_CACHE_VERSION ? bytes + file->caches_offset : NULL,
                 file->size - file->caches_offset};
    for (uint32_t place = 0; place < scene->entry_count; place++)
        SUP_TRY(load_record(&l, place));
    return sup_scene_check_stage(scene, error);
}

sup_status sup_scene_load(const void *bytes, size_t size, const sup_allocator *allocator,
                          sup_scene **scene, sup_error *error) {
    SUP_REQUIRE(bytes, error);
    SUP_REQUIRE(scene, error);
    SUP_TRY(sup_allocator_check(allocator, error));
    sup_file_header file;
    SUP_TRY(sup_file_open(bytes, size, &file, error));
    sup_scene *made = SUP_NEW_OWNER(allocator, sup_scene);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = load(made, bytes, &file, error);
    if (status == SUP_OK)
        *scene = made;
    else
        sup_scene_destroy(made);
    return leave_with(host_mode, status);
}
