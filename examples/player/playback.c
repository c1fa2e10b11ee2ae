#include "playback.h"

#include <SDL.h>

#define SLACK 1e-4 // of a step or a second: what is due this little later counts

static void add_mark(playback *p) {
    if (p->mark_count == MOST_MARKS) {
        free(p->marks[1].snapshot);
        memmove(p->marks + 1, p->marks + 2, (--p->mark_count - 1) * sizeof *p->marks);
    }
    size_t size = sup_world_snapshot_size(p->world);
    mark *added = &p->marks[p->mark_count++];
    *added = (mark){p->now, NEW(char, size), size};
    CHECK(sup_world_snapshot, p->world, added->snapshot, size);
}

void playback_open(playback *p, const char *path) {
    *p = (playback){0};
    size_t size;
    void *bytes = SDL_LoadFile(path, &size);
    if (!bytes)
        fail(path, "cannot read it");
    sup_error refusal;
    sup_status status = sup_scene_load(bytes, size, NULL, &p->scene, &refusal);
    SDL_free(bytes);
    if (status != SUP_OK)
        fail(path, refusal.message);
    p->view = sup_scene_get_view(p->scene);

    sup_world_def world = sup_world_def_default();
    CHECK(sup_scene_get_world_def, p->scene, &world);
    CHECK(sup_world_create, &world, &p->world);
    p->step_rate = world.step_rate;

    sup_scene_instance_def instance = sup_scene_instance_def_default();
    instance.scene = p->scene;
    CHECK(sup_scene_instance_create, p->world, &instance, &p->instance);
    CHECK(sup_scene_instance_get_nodes, p->world, p->instance, &p->nodes, &p->node_count);
    p->now.hash = sup_world_mix_hash(p->world, 0);
    playback_advance(p, 0);
}

void playback_close(playback *p) {
    while (p->mark_count > 0)
        free(p->marks[--p->mark_count].snapshot);
    sup_world_destroy(p->world);
    sup_scene_destroy(p->scene);
}

static void move_clock(sup_world *world, double time) {
    if (time > sup_world_time(world))
        CHECK(sup_world_step, world, time - sup_world_time(world));
}

// A game just calls sup_world_step() once a frame. This stops at each fixed step to hash it.
void playback_advance(playback *p, double seconds) {
    p->now.time += seconds;
    uint64_t due = p->view->preroll_steps + (uint64_t)(p->now.time * p->step_rate + SLACK);
    for (uint64_t step = sup_world_step_count(p->world) + 1; step <= due; step++) {
        move_clock(p->world, (double)step / p->step_rate);
        p->now.hash = sup_world_mix_hash(p->world, p->now.hash);
    }
    move_clock(p->world, p->view->preroll_steps / p->step_rate + p->now.time);
    if (p->mark_count == 0 || p->now.time + SLACK >= p->marks[p->mark_count - 1].when.time + 1)
        add_mark(p);
}

void playback_rewind(playback *p, double time) {
    while (p->mark_count > 1 && p->marks[p->mark_count - 1].when.time > time)
        free(p->marks[--p->mark_count].snapshot);
    const mark *last = &p->marks[p->mark_count - 1];
    CHECK(sup_world_restore, p->world, last->snapshot, last->size, SUP_RESTORE_ALL);
    p->now = last->when;
}

sup_object_handles playback_object(const playback *p, uint32_t index) {
    sup_object_handles handles = {.size = sizeof handles};
    CHECK(sup_scene_instance_get_object, p->world, p->instance, index, &handles);
    return handles;
}

sup_matrix playback_matrix(const playback *p, sup_node node) {
    sup_matrix matrix = sup_matrix_identity();
    if (node.id)
        CHECK(sup_node_get_matrix, p->world, node, &matrix);
    return matrix;
}
