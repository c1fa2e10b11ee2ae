#include "cli/preview/marks.h"

#include "cli/preview/bones.h"
#include "cli/preview/preview.h"
#include "preview/color.h"
#include <stdlib.h>

#define CENTER_RADIUS 3.0F // of a line's, as those below
#define BONE_RADIUS 0.6F
#define JOINT_RADIUS 1.2F
#define LINK_RADIUS 0.4F

typedef enum mark_kind { COLLIDER, VRM_COLLIDER, RADII, BONES, JOINTS, LINKS, CENTER } mark_kind;

static const struct {
    uint32_t color;
    float opacity;
    uint32_t layer;
} styles[] = {[COLLIDER] = {0x2BD46B, 0.4F, 1}, [VRM_COLLIDER] = {0x2BD46B, 0.4F, 1},
              [RADII] = {0xFFC53D, 0.35F, 1},   [BONES] = {0xFF7A1A, 1, 1},
              [JOINTS] = {0xFFFFFF, 1, 1},      [LINKS] = {0x29B6FF, 1, 1},
              [CENTER] = {0xFF1FA8, 1, 2}};

typedef struct cli_mark {
    mark_kind kind;
    const io_recorded_collider *collider;
    const sup_vrm_collider *vrm_collider;
    const io_recorded_chain *chain;
    const sup_vec3 *centers; // [frame]
    pv_mesh mesh;
    pv_vertices room;
} mark;

static void add_mark(cli_marks *marks, mark item, uint32_t pill_count) {
    pv_material *material = IO_ARENA_NEW(&marks->arena, pv_material, 1);
    *material = (pv_material){.color = pv_color(styles[item.kind].color),
                              .roughness = 0.5F,
                              .alpha_mode = styles[item.kind].opacity < 1 ? PV_BLEND : PV_OPAQUE};
    material->color[3] = styles[item.kind].opacity;
    item.mesh = item.kind == COLLIDER || item.kind == VRM_COLLIDER
                    ? cli_make_solid(&marks->arena, material)
                    : cli_make_pills(&marks->arena, pill_count, material);
    item.room = cli_make_room(&marks->arena, item.mesh.vertex_count);
    item.mesh.positions = item.room.positions;
    item.mesh.normals = item.room.normals;
    item.mesh.cutaway = PV_NORMALS_IN; // which leaves the near side alone, and casts no shadow
    item.mesh.layer = styles[item.kind].layer;
    *IO_APPEND(marks->items, marks->count) = item;
}

static void mark_colliders(cli_marks *marks, const io_recording *recording) {
    for (uint32_t i = 0; i < recording->collider_count; i++) {
        const io_recorded_collider *collider = &recording->colliders[i];
        sup_collider_shape shape = collider->frames[0].shape;
        if (!collider->shown && (shape == SUP_COLLIDER_SPHERE || shape == SUP_COLLIDER_CAPSULE ||
                                 shape == SUP_COLLIDER_BOX))
            add_mark(marks, (mark){COLLIDER, .collider = collider}, 0);
    }
    for (uint32_t i = 0; i < recording->chain_count; i++) {
        const io_recorded_chain *chain = &recording->chains[i];
        for (uint32_t k = 0; k < chain->collider_count; k++)
            if (chain->colliders[k].shape != SUP_VRM_PLANE)
                add_mark(marks,
                         (mark){VRM_COLLIDER, .chain = chain, .vrm_collider = &chain->colliders[k]},
                         0);
    }
}

void cli_marks_init(cli_marks *marks, const cli_cast *cast, uint32_t shows) {
    const io_recording *recording = cast->recording;
    *marks = (cli_marks){0};
    if (shows & CLI_SHOW_COLLIDERS)
        mark_colliders(marks, recording);
    for (uint32_t i = 0; i < recording->chain_count; i++) {
        const io_recorded_chain *chain = &recording->chains[i];
        if (shows & CLI_SHOW_BONES) {
            add_mark(marks, (mark){RADII, .chain = chain}, chain->bone_count);
            add_mark(marks, (mark){BONES, .chain = chain}, chain->bone_count);
            add_mark(marks, (mark){JOINTS, .chain = chain}, chain->joint_count);
            add_mark(marks, (mark){LINKS, .chain = chain}, chain->link_count);
        }
        if (shows & CLI_SHOW_CENTERS)
            add_mark(marks, (mark){CENTER, .centers = chain->pin_centers}, 1);
    }
    for (uint32_t i = 0; (shows & CLI_SHOW_CENTERS) && i < recording->body_count; i++)
        if (recording->bodies[i].pin_centers)
            add_mark(marks, (mark){CENTER, .centers = recording->bodies[i].pin_centers}, 1);
    marks->meshes =
        IO_ARENA_NEW(&marks->arena, pv_mesh, 2 * (size_t)cast->actor_count + marks->count);
}

void cli_marks_free(cli_marks *marks) {
    free(marks->items);
    io_arena_free(&marks->arena);
}

static void shape_balls(pv_vertices out, const sup_vec3 *centers, uint32_t count, float radius) {
    for (size_t i = 0; i < count; i++) {
        size_t first = 3 * PV_PILL_VERTICES * i;
        pv_make_pill((pv_vertices){out.positions + first, out.normals + first},
                     pv_from_vec3(centers[i]), pv_from_vec3(centers[i]), radius);
    }
}

// Its radius is in metres with the avatar at rest, whatever the scale of its own node there.
static void shape_vrm_collider(const mark *item, const cli_pose *pose) {
    const sup_vrm_collider *collider = item->vrm_collider;
    const sup_matrix *matrix = &pose->matrices[collider->joint];
    sup_vec3 end = collider->shape == SUP_VRM_CAPSULE ? collider->tail : collider->offset;
    float radius = collider->radius * pv_length(pv_from_vec3(pose->matrices[item->chain->owner].x));
    pv_make_capsule(item->room, pv_from_dvec3(sup_matrix_point(matrix, collider->offset)), radius,
                    pv_from_dvec3(sup_matrix_point(matrix, end)), radius);
}

static void shape_mark(const mark *item, const cli_pose *pose) {
    const io_recorded_chain *chain = item->chain;
    float line = pose->line_radius;
    switch (item->kind) {
    case COLLIDER:
        cli_pose_collider(pose, item->collider, item->room);
        break;
    case VRM_COLLIDER:
        shape_vrm_collider(item, pose);
        break;
    case RADII:
        cli_shape_pills(item->room, io_recorded_bones(chain, pose->frame), chain->bone_count, 0,
                        INFINITY);
        break;
    case BONES:
        cli_shape_pills(item->room, io_recorded_bones(chain, pose->frame), chain->bone_count,
                        BONE_RADIUS * line, BONE_RADIUS * line);
        break;
    case JOINTS:
        shape_balls(item->room, chain->points + (size_t)pose->frame * chain->joint_count,
                    chain->joint_count, JOINT_RADIUS * line);
        break;
    case LINKS:
        cli_shape_pills(item->room, io_recorded_links(chain, pose->frame), chain->link_count,
                        LINK_RADIUS * line, LINK_RADIUS * line);
        break;
    case CENTER:
        shape_balls(item->room, item->centers + pose->frame, 1, CENTER_RADIUS * line);
        break;
    }
}

void cli_marks_add(cli_marks *marks, const cli_pose *pose, pv_scene *scene) {
    if (marks->count == 0)
        return;
    memcpy(marks->meshes, scene->meshes, scene->mesh_count * sizeof(pv_mesh));
    scene->meshes = marks->meshes;
    for (uint32_t i = 0; i < marks->count; i++) {
        shape_mark(&marks->items[i], pose);
        marks->meshes[scene->mesh_count++] = marks->items[i].mesh;
    }
}
