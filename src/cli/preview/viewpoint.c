// A three-quarter view from the front is preferred. Another wins if it shows much more of the
// leads' surface, as for a flat cloth, or if a prop or a wall would be in the way.
#include "cli/preview/viewpoint.h"

#define SAMPLED_MOMENTS 12

typedef struct option {
    float degrees, merit;
} option;

static const option AZIMUTHS[] = {{30, 1},      {-30, 0.93F},  {58, 0.88F},  {-58, 0.84F},
                                  {125, 0.75F}, {-125, 0.74F}, {150, 0.73F}, {-150, 0.72F}};
static const option ELEVATIONS[] = {{17, 1}, {26, 0.95F}, {36, 0.8F}};

typedef struct evidence {
    pv_vec facing[3]; // the sum over the leads' faces of area * n * n^T
    float area;
    pv_vec clear_side; // from the props toward the leads, in radii of the subject
} evidence;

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

static evidence gather(cli_pose *pose, cli_moments moments, const cli_subject *subject) {
    float radius = pv_max(cli_box_diagonal(subject->framed) / 2, 1e-9F);
    evidence e = {.clear_side =
                      (cli_box_center(subject->leads) - cli_box_center(subject->framed)) / radius};
    e.clear_side[1] = 0;
    for (uint32_t i = 0; i < moments.count; i += 1 + (moments.count - 1) / SAMPLED_MOMENTS) {
        cli_pose_seek(pose, moments.frames[i]);
        for (uint32_t a = 0; a < pose->cast->actor_count; a++)
            if (subject->roles[a] == CLI_ROLE_LEAD)
                add_faces(&e, &pose->cast->actors[a], cli_pose_positions(pose, a), radius);
    }
    return e;
}

static float merit_of(const cli_pose *pose, const evidence *e, pv_vec toward) {
    pv_vec weighed = e->facing[0] * toward[0] + e->facing[1] * toward[1] + e->facing[2] * toward[2];
    // The root mean square of the faces' cosines: 0.58 for a ball, and past that nothing is gained.
    float shown = e->area > 0 ? sqrtf(pv_max(pv_dot(weighed, toward) / e->area, 0)) : 1;
    float merit =
        pv_clamp(shown, 0.01F, 0.62F) * (1 + pv_clamp(pv_dot(e->clear_side, toward), -0.4F, 0.4F));
    for (uint32_t i = 0; i < pose->cast->plane_count; i++)
        if (pv_dot(cli_pose_plane(pose, i).normal, toward) < 0.1F)
            merit *= 0.5F;
    return merit;
}

pv_vec cli_choose_viewpoint(cli_pose *pose, cli_moments moments, const cli_subject *subject) {
    evidence e = gather(pose, moments, subject);
    pv_vec best = {0, 0, 1};
    float best_merit = 0;
    for (size_t i = 0; i < sizeof AZIMUTHS / sizeof *AZIMUTHS; i++) {
        for (size_t j = 0; j < sizeof ELEVATIONS / sizeof *ELEVATIONS; j++) {
            pv_vec toward =
                pv_bearing(AZIMUTHS[i].degrees * PV_DEGREE, ELEVATIONS[j].degrees * PV_DEGREE);
            float merit = AZIMUTHS[i].merit * ELEVATIONS[j].merit * merit_of(pose, &e, toward);
            if (merit > best_merit) {
                best = toward;
                best_merit = merit;
            }
        }
    }
    return best;
}
