#include "cli/preview/subject.h"

#include <stdlib.h>

// Sizes of the subject that it may range over before the camera goes along. A drop reads best from
// a camera that keeps its height.
static const pv_vec FOLLOW_BEYOND = {1.4F, 3, 1.4F, 0};
#define FOLLOW_EASING 0.4 // s each way, over which that path is smoothed

// Particles are followed if that shows them so many times larger.
#define FOLLOW_GAIN 5

// How many times larger a prop may make the action. A figure is worth more room than a collider.
#define MESH_ALLOWANCE 3.0F
#define COLLIDER_ALLOWANCE 1.6F

static cli_box less(cli_box box, pv_vec travel) {
    return (cli_box){box.low - travel, box.high - travel};
}

static cli_box actor_box(cli_pose *pose, uint32_t index) {
    const cli_actor *actor = &pose->cast->actors[index];
    const float *positions = cli_pose_positions(pose, index);
    cli_box box = CLI_EMPTY_BOX;
    for (uint32_t i = 0; i < actor->used_count; i++) {
        pv_vec point = pv_load3(positions + 3 * actor->used[i]);
        if (cli_pose_is_framed(pose, actor, point))
            box = cli_boxes_joined(box, (cli_box){point, point});
    }
    return box;
}

// The highest lead.
typedef enum rank { OTHER, MESH, PARTICLES, BODY, FOLLOWED } rank;

static rank rank_particles(const cli_troupes *troupes, const bool *is_followed) {
    for (uint32_t t = 0; t < troupes->count; t++)
        if (troupes->items[t].emitter->node != IO_NONE &&
            is_followed[troupes->items[t].emitter->node])
            return FOLLOWED;
    return PARTICLES;
}

static void choose_leads(const cli_cast *cast, cli_subject *subject) {
    const io_model *stage = cast->recording->stage;
    bool *is_followed = IO_ALLOCATE(bool, stage->node_count);
    for (uint32_t i = 0; i < stage->node_count; i++)
        is_followed[i] = i == cast->recording->camera.follow ||
                         (stage->nodes[i].parent != IO_NONE && is_followed[stage->nodes[i].parent]);
    bool *is_character =
        io_find_characters(stage, cast->recording->chains, cast->recording->chain_count);
    rank *ranks = IO_ALLOCATE(rank, cast->actor_count);
    rank particles = rank_particles(&cast->troupes, is_followed),
         best = cast->troupes.count ? particles : OTHER;
    for (uint32_t i = 0; i < cast->actor_count; i++) {
        const cli_actor *actor = &cast->actors[i];
        ranks[i] = actor->kind == CLI_ACTOR_BODY         ? BODY
                   : actor->kind == CLI_ACTOR_STAGE_MESH ? MESH
                                                         : OTHER;
        if (actor->kind != CLI_ACTOR_COLLIDER && is_character[actor->node])
            ranks[i] = BODY;
        if (actor->node != IO_NONE && is_followed[actor->node])
            ranks[i] = FOLLOWED;
        best = ranks[i] > best ? ranks[i] : best;
    }
    for (uint32_t i = 0; i < cast->actor_count; i++)
        subject->roles[i] = ranks[i] == best ? CLI_ROLE_LEAD : CLI_ROLE_SCENERY;
    subject->cloud_role =
        cast->troupes.count && particles == best ? CLI_ROLE_LEAD : CLI_ROLE_SCENERY;
    free(ranks);
    free(is_character);
    free(is_followed);
}

// The mean of the vertices of the body on a node, or else the node's origin.
static pv_vec followed_point(cli_pose *pose, uint32_t node, uint32_t frame) {
    cli_pose_seek(pose, frame);
    pv_vec first = pv_from_dvec3(pose->matrices[node].origin), sum = {0};
    size_t count = 0;
    for (uint32_t a = 0; a < pose->cast->actor_count; a++) {
        const cli_actor *actor = &pose->cast->actors[a];
        if (!actor->body || actor->node != node || !actor->used_count)
            continue;
        const float *positions = cli_pose_positions(pose, a);
        for (uint32_t i = 0; i < actor->used_count; i++) {
            pv_vec point = pv_load3(positions + 3 * actor->used[i]);
            if (!cli_pose_is_framed(pose, actor, point))
                continue;
            first = count++ ? first : point;
            sum += point - first;
        }
    }
    return count ? first + sum / (float)count : first;
}

static void follow_node(cli_pose *pose, uint32_t node, cli_moments moments, pv_vec *travel) {
    pv_vec start = followed_point(pose, node, 0);
    for (uint32_t i = 0; i < moments.count; i++) {
        travel[i] = followed_point(pose, node, moments.frames[i]) - start;
        if (!pv_is_drawable(travel[i]))
            travel[i] = pv_splat(0);
    }
}

// The window stays even about the moment, so steady motion is followed without lag.
static pv_vec eased_center(const double *times, cli_moments moments, const cli_box *boxes,
                           uint32_t i) {
    pv_vec center = cli_box_center(boxes[i]), sum = {0};
    float count = 1;
    for (uint32_t k = 1; k <= i && i + k < moments.count; k++) {
        double before = times[moments.frames[i]] - times[moments.frames[i - k]];
        double after = times[moments.frames[i + k]] - times[moments.frames[i]];
        if (after > FOLLOW_EASING || fabs(after - before) > 0.01 * after)
            break;
        sum += cli_box_center(boxes[i - k]) + cli_box_center(boxes[i + k]) - 2 * center;
        count += 2;
    }
    return center + sum / count;
}

// Goes along on each axis where a still camera would leave the subject a speck.
static void follow_if_far(const double *times, cli_moments moments, const cli_box *boxes,
                          pv_vec *travel) {
    cli_box all = CLI_EMPTY_BOX;
    float size = 0;
    for (uint32_t i = 0; i < moments.count; i++) {
        if (cli_box_is_empty(boxes[i]))
            return;
        all = cli_boxes_joined(all, boxes[i]);
        size = pv_max(size, cli_box_diagonal(boxes[i]));
    }
    pv_ints is_far = all.high - all.low > FOLLOW_BEYOND * size;
    for (uint32_t i = 0; i < moments.count; i++)
        travel[i] = pv_select(
            is_far, eased_center(times, moments, boxes, i) - cli_box_center(boxes[0]), pv_splat(0));
}

// Goes with the first emitter that has a node, if a still camera would leave its trail a speck.
static void follow_emitter_if_far(cli_pose *pose, cli_moments moments, cli_subject *subject) {
    const cli_troupes *troupes = &pose->cast->troupes;
    uint32_t node = IO_NONE;
    for (uint32_t t = 0; node == IO_NONE && t < troupes->count; t++)
        node = troupes->items[t].emitter->node;
    if (node == IO_NONE)
        return;
    cli_box still = cli_find_cloud(troupes, moments, subject->travel, false).bounds;
    follow_node(pose, node, moments, subject->travel);
    cli_box followed = cli_find_cloud(troupes, moments, subject->travel, false).bounds;
    if (!(cli_box_diagonal(still) > FOLLOW_GAIN * cli_box_diagonal(followed)))
        memset(subject->travel, 0, moments.count * sizeof *subject->travel);
}

static void track_leads(cli_pose *pose, cli_moments moments, cli_subject *subject) {
    const io_recording *recording = pose->cast->recording;
    cli_box *boxes = IO_ALLOCATE(cli_box, moments.count);
    for (uint32_t i = 0; i < moments.count; i++) {
        cli_pose_seek(pose, moments.frames[i]);
        boxes[i] = CLI_EMPTY_BOX;
        for (uint32_t a = 0; a < pose->cast->actor_count; a++)
            if (subject->roles[a] == CLI_ROLE_LEAD)
                boxes[i] = cli_boxes_joined(boxes[i], actor_box(pose, a));
    }
    bool is_free = !recording->camera.has_position && !recording->camera.has_target;
    if (recording->camera.follow != IO_NONE)
        follow_node(pose, recording->camera.follow, moments, subject->travel);
    else if (is_free && subject->cloud_role == CLI_ROLE_LEAD)
        follow_emitter_if_far(pose, moments, subject);
    else if (is_free)
        follow_if_far(recording->times, moments, boxes, subject->travel);
    subject->cloud =
        cli_find_cloud(&pose->cast->troupes, moments, subject->travel, subject->is_cutout);
    subject->leads = subject->cloud_role == CLI_ROLE_LEAD ? subject->cloud.bounds : CLI_EMPTY_BOX;
    for (uint32_t i = 0; i < moments.count; i++)
        subject->leads = cli_boxes_joined(subject->leads, less(boxes[i], subject->travel[i]));
    if (cli_box_is_empty(subject->leads))
        subject->leads = (cli_box){{-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}};
    free(boxes);
}

static void choose_props(cli_pose *pose, cli_moments moments, cli_subject *subject) {
    const cli_cast *cast = pose->cast;
    cli_box *boxes = IO_ALLOCATE(cli_box, cast->actor_count);
    for (uint32_t i = 0; i < moments.count; i++) {
        cli_pose_seek(pose, moments.frames[i]);
        for (uint32_t a = 0; a < cast->actor_count; a++)
            if (subject->roles[a] != CLI_ROLE_LEAD)
                boxes[a] = cli_boxes_joined(i ? boxes[a] : subject->leads,
                                            less(actor_box(pose, a), subject->travel[i]));
    }
    subject->framed = subject->leads;
    for (uint32_t a = 0; a < cast->actor_count; a++) {
        const cli_actor *actor = &cast->actors[a];
        float allowance = actor->collider && actor->faces.cutaway == PV_WHOLE ? COLLIDER_ALLOWANCE
                                                                              : MESH_ALLOWANCE;
        if (subject->roles[a] != CLI_ROLE_LEAD &&
            cli_box_diagonal(boxes[a]) <= allowance * cli_box_diagonal(subject->leads)) {
            subject->roles[a] = CLI_ROLE_PROP;
            subject->framed = cli_boxes_joined(subject->framed, boxes[a]);
        }
    }
    free(boxes);
}

static void choose_particles_as_prop(cli_subject *subject) {
    cli_box both = cli_boxes_joined(subject->leads, subject->cloud.bounds);
    if (subject->cloud_role == CLI_ROLE_LEAD || cli_box_is_empty(subject->cloud.bounds) ||
        cli_box_diagonal(both) > MESH_ALLOWANCE * cli_box_diagonal(subject->leads))
        return;
    subject->cloud_role = CLI_ROLE_PROP;
    subject->framed = cli_boxes_joined(subject->framed, both);
}

cli_subject cli_find_subject(cli_pose *pose, cli_moments moments, bool is_cutout, io_arena *arena) {
    cli_subject subject = {.is_cutout = is_cutout,
                           .roles = IO_ARENA_NEW(arena, cli_role, pose->cast->actor_count),
                           .travel = IO_ARENA_NEW(arena, pv_vec, moments.count)};
    choose_leads(pose->cast, &subject);
    track_leads(pose, moments, &subject);
    choose_props(pose, moments, &subject);
    choose_particles_as_prop(&subject);
    return subject;
}
