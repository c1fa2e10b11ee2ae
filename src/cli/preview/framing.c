#include "cli/preview/framing.h"

#include "cli/preview/viewpoint.h"

#define FILL 0.88F         // of the picture's width or height
#define FLOOR_WITHIN 0.35F // of the subject's diagonal: a floor this near is kept in the picture

// With the camera's axes at `origin`, a camera at (x, y, z) sees a point p if, for example,
// p.x - x <= slope * (z - p.z). So four maxima over the points, one for each side, say it all.
typedef struct frustum {
    pv_vec origin, right, up, back;
    pv_vec slopes;  // right, left, top, bottom
    pv_vec reaches; // likewise: the most of p.x + slope * p.z, and so on
} frustum;

static void take_in(pv_vec point, float radius, void *user) {
    frustum *f = user;
    point -= f->origin;
    float x = pv_dot(point, f->right), y = pv_dot(point, f->up);
    f->reaches =
        pv_higher((pv_vec){x, -x, y, -y} + f->slopes * pv_dot(point, f->back) + radius, f->reaches);
}

// So that the shadow, which shows how high the subject is, is not cut off.
static void take_in_floors(frustum *f, const cli_pose *pose, const cli_subject *subject,
                           pv_vec travel) {
    pv_vec foot = cli_box_center(subject->framed);
    foot[1] = subject->framed.low[1];
    for (uint32_t i = 0; i < pose->cast->plane_count; i++) {
        pv_plane plane = cli_pose_plane(pose, i);
        float height = pv_dot(foot + travel - plane.point, plane.normal) / plane.normal[1];
        if (plane.normal[1] > 0.7F && height > 0 &&
            height < FLOOR_WITHIN * cli_box_diagonal(subject->framed))
            take_in(foot - (pv_vec){0, height, 0}, 0, f);
    }
}

static void take_in_subject(frustum *f, cli_pose *pose, cli_moments moments,
                            const cli_subject *subject) {
    if (subject->cloud_role != CLI_ROLE_SCENERY)
        cli_cloud_visit(&subject->cloud, take_in, f);
    for (uint32_t i = 0; i < moments.count; i++) {
        cli_pose_seek(pose, moments.frames[i]);
        if (!subject->is_cutout)
            take_in_floors(f, pose, subject, subject->travel[i]);
        for (uint32_t a = 0; a < pose->cast->actor_count; a++) {
            if (subject->roles[a] == CLI_ROLE_SCENERY)
                continue;
            const cli_actor *actor = &pose->cast->actors[a];
            const float *positions = cli_pose_positions(pose, a);
            for (uint32_t k = 0; k < actor->used_count; k++) {
                pv_vec point = pv_load3(positions + 3 * actor->used[k]);
                if (cli_pose_is_framed(pose, actor, point))
                    take_in(point - subject->travel[i], 0, f);
            }
        }
    }
}

// Backs away from the target until the subject fits, sliding sideways too if the target is free.
static void place_camera(cli_framing *framing, cli_pose *pose, cli_moments moments,
                         const cli_subject *subject, float aspect) {
    pv_camera *camera = &framing->camera;
    frustum f = {.origin = camera->target, .back = cli_choose_viewpoint(pose, moments, subject)};
    f.right = pv_across(f.back);
    f.up = pv_cross(f.back, f.right);
    f.slopes =
        (pv_vec){aspect, aspect, 1, 1} * ((subject->is_cutout ? 1 - 2 * CLI_CUTOUT_MARGIN : FILL) *
                                          tanf(camera->fov * PV_DEGREE / 2));
    f.reaches = pv_splat(-INFINITY);
    take_in_subject(&f, pose, moments, subject);
    if (f.reaches[0] == -INFINITY)
        f.reaches = pv_splat(framing->focus.radius);
    pv_vec needs = f.reaches / f.slopes;
    float distance = pv_max(pv_max(needs[0], needs[1]), pv_max(needs[2], needs[3]));
    if (!pose->cast->recording->camera.has_target) {
        distance = pv_max(needs[0] + needs[1], needs[2] + needs[3]) / 2;
        camera->target +=
            (f.right * (f.reaches[0] - f.reaches[1]) + f.up * (f.reaches[2] - f.reaches[3])) / 2;
    }
    camera->position = camera->target + f.back * pv_max(distance, framing->focus.radius / 2);
}

// Added light is lost on a pale backdrop.
static bool wants_the_dark(const cli_subject *subject) {
    const cli_troupes *troupes = subject->cloud.troupes;
    for (uint32_t t = 0; t < troupes->count; t++)
        if (troupes->items[t].look->render.blend == SUP_BLEND_ADD)
            return true;
    return subject->cloud_role == CLI_ROLE_LEAD;
}

static pv_backdrop choose_backdrop(const io_camera *given, const cli_subject *subject) {
    if (subject->is_cutout)
        return (pv_backdrop){.kind = PV_CLEAR};
    if (given->background == SUP_BACKDROP_COLOR)
        return (pv_backdrop){PV_PLAIN, pv_from_vec3(given->background_color)};
    bool is_dark = given->background == SUP_BACKDROP_AUTO ? wants_the_dark(subject)
                                                          : given->background == SUP_BACKDROP_DARK;
    return (pv_backdrop){.kind = is_dark ? PV_DUSK : PV_STUDIO};
}

cli_framing cli_frame(const cli_cast *cast, cli_moments moments, float aspect, bool is_cutout,
                      io_arena *arena) {
    const io_camera *given = &cast->recording->camera;
    cli_pose pose;
    cli_pose_init(&pose, cast);
    cli_subject subject = cli_find_subject(&pose, moments, is_cutout, arena);
    float usual_fov = is_cutout && !given->has_position ? CLI_CUTOUT_FOV : CLI_DEFAULT_FOV;
    pv_focus focus = cli_box_focus(subject.framed);
    cli_framing framing = {
        .camera = {.position = pv_from_vec3(given->position),
                   .target = given->has_target ? pv_from_vec3(given->target) : focus.center,
                   .fov = given->fov > 0 ? given->fov : usual_fov},
        .focus = focus,
        .backdrop = choose_backdrop(given, &subject),
        .travel = subject.travel};
    if (!given->has_position)
        place_camera(&framing, &pose, moments, &subject, aspect);
    cli_pose_free(&pose);
    return framing;
}
