// The cast as it stands in one frame. Each thread needs its own.
#ifndef CLI_PREVIEW_POSE_H
#define CLI_PREVIEW_POSE_H

#include "cli/preview/cast.h"
#include "preview/shapes.h"

typedef struct cli_pose {
    io_arena arena;
    const cli_cast *cast;
    uint32_t frame;
    float line_radius;    // of the latest scene
    sup_matrix *matrices; // [node]
    pv_vertices *room;    // for each actor's faces, then its rods
    pv_mesh *meshes;      // likewise
} cli_pose;

pv_vertices cli_make_room(io_arena *arena, size_t vertex_count);

// Moves the positions and normals of `mesh`. Null normals in `out` are skipped.
void cli_place_rigidly(const pv_mesh *mesh, const sup_transform *transform, pv_vertices out);

void cli_pose_init(cli_pose *pose, const cli_cast *cast);
void cli_pose_free(cli_pose *pose);

// Poses the nodes. Call it before any of those below.
void cli_pose_seek(cli_pose *pose, uint32_t frame);

// Where the vertices of an actor's faces are, in world space.
const float *cli_pose_positions(cli_pose *pose, uint32_t actor);

// Whether the camera should care about one of those.
static inline bool cli_pose_is_framed(const cli_pose *pose, const cli_actor *actor, pv_vec point) {
    return cli_is_within(&actor->reach, pose->matrices, point);
}

// Shapes a sphere, a capsule or a box as a solid.
void cli_pose_collider(const cli_pose *pose, const io_recorded_collider *collider, pv_vertices out);

// `index` is one of the cast's planes.
pv_plane cli_pose_plane(const cli_pose *pose, uint32_t index);

// Fills the planes, and two meshes for each actor, which last until the next call on `pose`.
void cli_pose_scene(cli_pose *pose, float line_radius, pv_scene *scene);

#endif
