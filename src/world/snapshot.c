// The public calls on snapshots, and the header that guards one.
#include "core/error.h"
#include "core/float_mode.h"
#include "core/hash.h"
#include "world/state.h"

#include <supple/snapshot.h>

#define MAGIC 0x50414E5350555300U // "\0SUPSNAP" in little-endian

// The state is copied as it lies in memory, so any change to a live struct needs a new number.
enum { FORMAT = 1 };

enum { ROUNDING = 32 }; // bytes, for hash_block()

typedef struct snapshot_header {
    uint64_t magic, version, size;
    uint64_t checksum; // of all that follows
    uint64_t builds[SUP_STATE_PARTS], bindings[SUP_STATE_PARTS];
} snapshot_header;

enum { UNSUMMED = offsetof(snapshot_header, builds) };

static uint64_t own_version(void) {
    return (uint64_t)SUP_VERSION_MAJOR << 48 | (uint64_t)SUP_VERSION_MINOR << 32 |
           SUP_VERSION_PATCH << 16 | FORMAT << 8 | sizeof(void *);
}

// Measures, saves or loads, and fills the header but for its checksum. Only loading can fail.
static sup_status stream_world(sup_stream *s, sup_world *world, snapshot_header *header,
                               sup_error *error) {
    *header = (snapshot_header){MAGIC, .version = own_version()};
    s->at = sizeof *header;
    SUP_TRY(sup_world_stream_rooms(s, world, error));
    for (int part = 0; part < SUP_STATE_PARTS; part++) {
        s->build = s->bindings = 1;
        sup_state_parts[part].stream(s, world);
        header->builds[part] = s->build;
        header->bindings[part] = s->bindings;
    }
    header->size = (s->at + ROUNDING - 1) / ROUNDING * ROUNDING;
    return SUP_OK;
}

static snapshot_header measure(sup_world *world) {
    snapshot_header header;
    stream_world(&(sup_stream){0}, world, &header, NULL);
    return header;
}

static uint64_t checksum_of(const char *snapshot, size_t size) {
    return hash_block(size, snapshot + UNSUMMED, size - UNSUMMED);
}

size_t sup_world_snapshot_size(sup_world *world) {
    return world ? (size_t)measure(world).size : 0;
}

sup_status sup_world_snapshot(sup_world *world, void *buffer, size_t size, sup_error *error) {
    SUP_REQUIRE(world, error);
    SUP_REQUIRE(buffer, error);
    snapshot_header header = measure(world);
    if (size < header.size)
        return SUP_FAIL(error, SUP_ERROR_LIMIT,
                        "the buffer has %u bytes, and the snapshot needs %u more", (uint32_t)size,
                        (uint32_t)(header.size - size));
    sup_stream s = {.to = buffer};
    stream_world(&s, world, &header, NULL);
    memset(s.to + s.at, 0, (size_t)header.size - s.at);
    memcpy(buffer, &header, sizeof header);
    header.checksum = checksum_of(buffer, (size_t)header.size);
    memcpy(buffer, &header, sizeof header);
    return SUP_OK;
}

static sup_status read_header(const void *snapshot, size_t size, snapshot_header *header,
                              sup_error *error) {
    if (size >= sizeof *header)
        memcpy(header, snapshot, sizeof *header);
    if (size < sizeof *header || header->magic != MAGIC)
        return SUP_FAIL(error, SUP_ERROR_BAD_DATA, "this is not a snapshot, or is cut short");
    if (header->version != own_version())
        return SUP_FAIL(error, SUP_ERROR_BAD_DATA,
                        "the snapshot is from another version of Supple, or another platform");
    if (header->size > size)
        return SUP_FAIL(error, SUP_ERROR_BAD_DATA, "the snapshot is cut short, at %u bytes",
                        (uint32_t)size);
    if (header->size < sizeof *header || header->size % ROUNDING != 0 ||
        header->checksum != checksum_of(snapshot, (size_t)header->size))
        return SUP_FAIL(error, SUP_ERROR_BAD_DATA, "the snapshot is damaged");
    return SUP_OK;
}

// From the last part, since an object that differs makes the nodes differ too.
static sup_status check_match(const snapshot_header *given, const snapshot_header *own,
                              sup_restore_mode mode, sup_error *error) {
    for (int part = SUP_STATE_PARTS; part-- > 0;)
        if (given->builds[part] != own->builds[part])
            return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                            "the world's %s are not those that the snapshot was taken with",
                            sup_state_parts[part].name);
    for (int part = 0; part < SUP_STATE_PARTS && mode == SUP_RESTORE_ALL; part++)
        if (given->bindings[part] != own->bindings[part])
            return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                            "the world's %s have other keys, maps, rest shapes or events than in "
                            "the snapshot; put those back, or use SUP_RESTORE_KEEP_SETTINGS",
                            sup_state_parts[part].name);
    return SUP_OK;
}

sup_status sup_world_restore(sup_world *world, const void *snapshot, size_t size,
                             sup_restore_mode mode, sup_error *error) {
    SUP_REQUIRE(world, error);
    SUP_REQUIRE(snapshot, error);
    if ((uint32_t)mode > SUP_RESTORE_KEEP_SETTINGS)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "mode is %u, which names no mode",
                        (uint32_t)mode);
    snapshot_header given, own = measure(world);
    SUP_TRY(read_header(snapshot, size, &given, error));
    SUP_TRY(check_match(&given, &own, mode, error));
    sup_stream s = {snapshot, .keeps_settings = mode == SUP_RESTORE_KEEP_SETTINGS};
    uint64_t host_mode = sup_float_mode_enter();
    return leave_with(host_mode, stream_world(&s, world, &own, error));
}
