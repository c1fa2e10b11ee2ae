#include "io/scene/pinned_parts.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/model/posing.h"
#include "io/scene/body_mesh.h"
#include "io/scene/names.h"
#include "io/scene/weighing.h"

static const bool *find_pins(scene_loader *loader, const scene_value *entry, uint32_t node,
                             io_arena *arena) {
    scene_map_target target = scene_body_mesh(loader, entry, node, SCENE_MODE_SURFACE);
    const sup_map *pin = scene_read_map(loader->reader, scene_member(entry, "pin"), &target);
    if (!target.mesh || !pin)
        return NULL;
    const io_model *stage = &loader->scene->stage;
    const io_mesh *mesh = &stage->meshes[stage->nodes[node].mesh];
    bool *is_pinned = IO_ARENA_NEW(arena, bool, mesh->vertex_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        is_pinned[v] =
            scene_weigh_vertex(pin, v, v3_load(target.mesh->positions + 3 * (size_t)v), 0) >= 1;
    size_t held = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles + 3 * i;
        held += is_pinned[corners[0]] && is_pinned[corners[1]] && is_pinned[corners[2]];
    }
    return 4 * held > mesh->triangle_count ? is_pinned : NULL;
}

// Bodies are read after colliders, so this looks ahead, and leaves their errors for then.
const bool *const *scene_find_pinned_parts(const scene_loader *loader, io_arena *arena) {
    scene_reader silent = {.path = loader->reader->path};
    scene_loader ahead = *loader;
    ahead.reader = &silent;
    ahead.lacks_names = true;
    const bool **parts = IO_ARENA_NEW(arena, const bool *, loader->node_count);
    const scene_value *bodies = scene_member(loader->root, "soft_bodies");
    for (uint32_t i = 0, count = scene_list(&silent, bodies); i < count; i++) {
        const scene_value *entry = &bodies->items[i];
        uint32_t node = scene_find_node(&ahead, scene_member(entry, "node"));
        if (node != IO_NONE && scene_member(entry, "pin") && !scene_member(entry, "clones") &&
            loader->scene->stage.nodes[node].mesh != IO_NONE &&
            io_model_node_skin(&loader->scene->stage, node))
            parts[node] = find_pins(&ahead, entry, node, arena);
    }
    io_arena_free(&silent.arena);
    return parts;
}
