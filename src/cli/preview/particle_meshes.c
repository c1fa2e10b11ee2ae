#include "cli/preview/particle_meshes.h"

#include "cli/preview/pose.h"
#include "io/model/finish.h"

// For the particles of a troupe, in turn.
typedef struct room {
    pv_vertices vertices;
    pv_part *parts;
    pv_material *materials;
} room;

static pv_material tinted(pv_material material, const sup_particle *particle, bool adds) {
    for (int i = 0; i < 3; i++) {
        float tint = io_linear_from_srgb(particle->color[i]);
        material.color[i] *= tint;
        material.emission[i] *= tint;
    }
    if (material.alpha_mode == PV_OPAQUE)
        material.color[3] = 1;
    material.color[3] *= particle->color[3];
    if (adds) {
        material.alpha_mode = PV_ADD;
        material.unlit = true;
    } else if (particle->color[3] < 1) {
        material.alpha_mode = PV_BLEND;
    }
    return material;
}

static pv_mesh place(const cli_troupe *troupe, const sup_particle *particle, room *next) {
    pv_mesh mesh = troupe->faces;
    sup_transform transform =
        sup_transform_at(particle->position.x, particle->position.y, particle->position.z);
    transform.rotation = particle->orientation;
    transform.scale = (sup_vec3){particle->size, particle->size, particle->size};
    cli_place_rigidly(&mesh, &transform, next->vertices);
    for (uint32_t i = 0; i < mesh.part_count; i++) {
        next->materials[i] =
            tinted(*mesh.parts[i].material, particle, troupe->look->render.blend == SUP_BLEND_ADD);
        next->parts[i] = mesh.parts[i];
        next->parts[i].material = &next->materials[i];
    }
    mesh.positions = next->vertices.positions;
    mesh.normals = next->vertices.normals;
    mesh.parts = next->parts;
    next->vertices.positions += 3 * (size_t)mesh.vertex_count;
    next->vertices.normals += 3 * (size_t)mesh.vertex_count;
    next->parts += mesh.part_count;
    next->materials += mesh.part_count;
    return mesh;
}

void cli_add_particle_meshes(const cli_troupes *troupes, uint32_t frame, pv_scene *scene,
                             io_arena *arena) {
    size_t most = 0;
    for (uint32_t t = 0; t < troupes->count; t++)
        most += troupes->items[t].sprite ? 0 : troupes->items[t].peak;
    if (most == 0)
        return;
    pv_mesh *meshes = IO_ARENA_NEW(arena, pv_mesh, scene->mesh_count + most);
    memcpy(meshes, scene->meshes, scene->mesh_count * sizeof *meshes);
    scene->meshes = meshes;
    for (const cli_troupe *t = troupes->items; t < troupes->items + troupes->count; t++) {
        if (t->sprite)
            continue;
        size_t parts = (size_t)t->peak * t->faces.part_count;
        room next = {cli_make_room(arena, (size_t)t->peak * t->faces.vertex_count),
                     IO_ARENA_NEW(arena, pv_part, parts), IO_ARENA_NEW(arena, pv_material, parts)};
        const io_particle_frame *now = &t->emitter->frames[frame];
        for (uint32_t i = 0; i < now->count; i++)
            if (cli_troupe_has(t, &now->particles[i]) && now->particles[i].size > 0)
                meshes[scene->mesh_count++] = place(t, &now->particles[i], &next);
    }
}
