// A three-quarter view from the front is preferred. Another wins if it shows much more of the
// leads' surface, as for a flat cloth, or if a prop or a wall would be in the way. Particles that
// keep to the XY plane are seen square-on.
#include "cli/preview/viewpoint.h"

#include "preview/coverage.h"
#include <stdlib.h>

#define SAMPLED_MOMENTS 8
#define THIN 0.02F // of a cloud's length: it lies in a plane
#define LOW 0.25F  // likewise: it is seen from above

typedef struct option {
    float degrees, merit;
} option;

static const option AZIMUTHS[] = {{30, 1},      {-30, 0.93F},  {58, 0.88F},  {-58, 0.84F},
                                  {125, 0.75F}, {-125, 0.74F}, {150, 0.73F}, {-150, 0.72F}};
static const option ELEVATIONS[] = {{17, 1}, {26, 0.95F}, {36, 0.8F}};

enum {
    AZIMUTH_COUNT = sizeof AZIMUTHS / sizeof *AZIMUTHS,
    ELEVATION_COUNT = sizeof ELEVATIONS / sizeof *ELEVATIONS
};

// Sums over the sampled moments.
typedef struct evidence {
    float front;      // degrees about Y from +Z
    pv_vec facing[3]; // of area * n * n^T, over the leads' faces
    float area;
    float clear[AZIMUTH_COUNT]; // of the share of the leads that nothing else hides
} evidence;

static pv_vec direction(const evidence *e, int azimuth, int elevation) {
    return pv_bearing((e->front + AZIMUTHS[azimuth].degrees) * PV_DEGREE,
                      ELEVATIONS[elevation].degrees * PV_DEGREE);
}

static void add_faces(evidence *e, const cli_actor *actor, const float *positions, float unit) {
    for (size_t i = 0; actor->source && i < actor->source->triangle_count; i++) {
        const uint32_t *corners = actor->source->triangles + 3 * i;
        pv_vec a = pv_load3(positions + 3 * corners[0]);
        pv_vec normal = pv_cross((pv_load3(positions + 3 * corners[1]) - a) / unit,
                                 (pv_load3(positions + 3 * corners[2]) - a) / unit);
        float area = pv_length(normal);
        if (!(area > 0 && area < INFINITY))
            continue;
        for (int k = 0; k < 3; k++)
            e->facing[k] += normal * (normal[k] / area);
        e->area += area;
    }
}

static void add_clear_shares(evidence *e, cli_pose *pose, const cli_role *roles, pv_focus focus,
                             pv_scratch *scratch) {
    pv_scene all = {.camera.position = focus.center, .focus = focus};
    cli_pose_scene(pose, focus.radius / 50, &all);
    pv_mesh *sorted = IO_ALLOCATE(pv_mesh, all.mesh_count);
    uint32_t lead_count = 0, first_other = all.mesh_count;
    for (uint32_t i = 0; i < all.mesh_count; i++)
        sorted[roles[i / 2] == CLI_ROLE_LEAD ? lead_count++ : --first_other] = all.meshes[i];
    pv_scene leads = all, others = all;
    leads.meshes = sorted;
    leads.mesh_count = lead_count;
    others.meshes = sorted + lead_count;
    others.mesh_count -= lead_count;
    pv_vec directions[AZIMUTH_COUNT];
    for (int i = 0; i < AZIMUTH_COUNT; i++)
        directions[i] = direction(e, i, 0);
    float shares[AZIMUTH_COUNT];
    bool measured =
        leads.mesh_count && others.mesh_count &&
        pv_measure_clear_shares(&leads, &others, directions, AZIMUTH_COUNT, shares, scratch);
    for (int i = 0; i < AZIMUTH_COUNT; i++)
        e->clear[i] += measured ? shares[i] : 1;
    free(sorted);
}

// +Z, as in glTF, unless a lead is an avatar that starts with its back to that.
static float find_front(cli_pose *pose, const cli_role *roles) {
    const io_node *nodes = pose->cast->recording->stage->nodes;
    cli_pose_seek(pose, 0);
    for (uint32_t a = 0; a < pose->cast->actor_count; a++) {
        uint32_t node = pose->cast->actors[a].node;
        if (roles[a] != CLI_ROLE_LEAD || node == IO_NONE || !nodes[node].avatar ||
            !nodes[node].avatar->faces_backward)
            continue;
        while (nodes[node].parent != IO_NONE && nodes[node].avatar)
            node = nodes[node].parent;
        return pose->matrices[node].z.z > 0 ? 180 : 0;
    }
    return 0;
}

static evidence gather(cli_pose *pose, cli_moments moments, const cli_subject *subject) {
    evidence e = {.front = find_front(pose, subject->roles)};
    pv_scratch scratch = {0};
    for (uint32_t i = 0; i < moments.count; i += 1 + (moments.count - 1) / SAMPLED_MOMENTS) {
        pv_focus focus = cli_box_focus(subject->leads);
        focus.center += subject->travel[i];
        cli_pose_seek(pose, moments.frames[i]);
        add_clear_shares(&e, pose, subject->roles, focus, &scratch);
        for (uint32_t a = 0; a < pose->cast->actor_count; a++)
            if (subject->roles[a] == CLI_ROLE_LEAD)
                add_faces(&e, &pose->cast->actors[a], cli_pose_positions(pose, a), focus.radius);
    }
    pv_scratch_free(&scratch);
    return e;
}

static float merit_of(const cli_pose *pose, const evidence *e, int azimuth, int elevation) {
    pv_vec toward = direction(e, azimuth, elevation);
    pv_vec weighed = e->facing[0] * toward[0] + e->facing[1] * toward[1] + e->facing[2] * toward[2];
    // The root mean square of the faces' cosines: 0.58 for a ball, and more gains little.
    float shown = e->area > 0 ? sqrtf(pv_max(pv_dot(weighed, toward) / e->area, 0)) : 1;
    float merit = AZIMUTHS[azimuth].merit * ELEVATIONS[elevation].merit *
                  pv_clamp(shown, 0.01F, 0.62F) * (e->clear[azimuth] + 0.1F);
    for (uint32_t i = 0; i < pose->cast->plane_count; i++)
        if (pv_dot(cli_pose_plane(pose, i).normal, toward) < 0.1F)
            merit *= 0.5F;
    return merit;
}

// As the faces of its box.
static void add_cloud(evidence *e, const cli_cloud *cloud, float unit) {
    pv_vec sides = (cloud->core.high - cloud->core.low) / unit + THIN;
    for (int k = 0; k < 3; k++) {
        float area = sides[(k + 1) % 3] * sides[(k + 2) % 3];
        e->facing[k][k] += area;
        e->area += area;
    }
}

// A cutout of an effect will stand upright in a game, unless it lies on the ground.
static bool is_seen_square_on(const cli_subject *subject) {
    const cli_cloud *cloud = &subject->cloud;
    bool is_planar = true;
    for (uint32_t t = 0; t < cloud->troupes->count; t++)
        is_planar &= cloud->troupes->items[t].emitter->is_planar;
    pv_vec sides = cloud->core.high - cloud->core.low;
    return is_planar || sides[2] < THIN * pv_min(sides[0], sides[1]) ||
           (subject->is_cutout && sides[1] >= LOW * sides[2]);
}

pv_vec cli_choose_viewpoint(cli_pose *pose, cli_moments moments, const cli_subject *subject) {
    bool cloud_leads =
        subject->cloud_role == CLI_ROLE_LEAD && !cli_box_is_empty(subject->cloud.core);
    if (cloud_leads && is_seen_square_on(subject))
        return (pv_vec){0, 0, 1, 0};
    evidence e = gather(pose, moments, subject);
    if (cloud_leads)
        add_cloud(&e, &subject->cloud, cli_box_focus(subject->leads).radius);
    pv_vec best = direction(&e, 0, 0);
    float best_merit = 0;
    for (int i = 0; i < AZIMUTH_COUNT; i++) {
        for (int j = 0; j < ELEVATION_COUNT; j++) {
            float merit = merit_of(pose, &e, i, j);
            if (merit > best_merit) {
                best = direction(&e, i, j);
                best_merit = merit;
            }
        }
    }
    return best;
}
