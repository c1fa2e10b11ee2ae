// Hands the crowd to drivers in npm/, which answer each frame with its time and every rotation.
#include "crowd.h"

#include "core/math.h"
#include "io/support/memory.h"
#include "log.h"
#include "script.h"
#include "target.h"

enum { CHECKED_FRAMES = 60 }; // none is timed, since the check would run beside the driver

static const bench_target speed_target = {30, 30}; // times that of three-vrm

typedef struct driver {
    const char *name, *script;
    uint32_t frames; // timed, after as many to warm up the compiler; whole sways
    double seconds;  // a frame, in its best run
    double gap;      // m from plain C's tips, on average
} driver;

static json_t *describe_transform(const sup_transform *transform) {
    sup_dvec3 p = transform->position;
    sup_quat q = transform->rotation;
    return json_pack("{s[fff] s[ffff]}", "position", p.x, p.y, p.z, "rotation", q.x, q.y, q.z, q.w);
}

static json_t *describe(const crowd_avatar *avatar, uint32_t count, uint32_t frame_count) {
    json_t *joints = json_array(), *springs = json_array(), *colliders = json_array(),
           *frames = json_array();
    for (uint32_t j = 0; j < CROWD_JOINTS; j++)
        json_array_append_new(joints, json_pack("{sI so}", "parent", (json_int_t)avatar->parents[j],
                                                "rest", describe_transform(&avatar->rest[j])));
    for (const sup_vrm_joint *s = avatar->springs; s < avatar->springs + CROWD_SPRING_JOINTS; s++)
        json_array_append_new(springs,
                              json_pack("{si so sf sf sf sf}", "joint", s->joint, "tail",
                                        bench_json_vector(s->tail), "stiffness", s->stiffness,
                                        "gravityPower", s->gravity_power, "dragForce",
                                        s->drag_force, "hitRadius", s->hit_radius));
    for (uint32_t i = 0; i < CROWD_COLLIDERS; i++) {
        const sup_vrm_collider *c = &avatar->colliders[i];
        json_t *tail = c->shape == SUP_VRM_CAPSULE ? bench_json_vector(c->tail) : json_null();
        json_array_append_new(colliders, json_pack("{si so so sf}", "joint", c->joint, "offset",
                                                   bench_json_vector(c->offset), "tail", tail,
                                                   "radius", c->radius));
    }
    for (uint32_t frame = 0; frame <= frame_count; frame++) {
        json_t *places = json_array();
        for (uint32_t i = 0; i < count; i++) {
            sup_transform place = crowd_place(i, frame);
            json_array_append_new(places, describe_transform(&place));
        }
        json_array_append_new(frames, places);
    }
    return json_pack("{sf so so so so}", "dt", CROWD_STEP, "joints", joints, "springs", springs,
                     "colliders", colliders, "frames", frames);
}

static double mean_tip_gap(const crowd_avatar *avatar, const sup_quat *a, const sup_quat *b) {
    sup_vec3 tips[2][CROWD_CHAINS];
    crowd_find_tips(avatar, a, tips[0]);
    crowd_find_tips(avatar, b, tips[1]);
    double sum = 0;
    for (uint32_t t = 0; t < CROWD_CHAINS; t++)
        sum += v3_distance(tips[0][t], tips[1][t]);
    return sum / CROWD_CHAINS;
}

static bool run(driver *d, const char *npm_folder, uint32_t count) {
    io_arena arena = {0};
    crowd_avatar *avatar = IO_ARENA_NEW(&arena, crowd_avatar, 1);
    crowd_make_avatar(avatar);
    plain_character **plain = IO_ARENA_NEW(&arena, plain_character *, count);
    for (uint32_t i = 0; i < count; i++) {
        sup_transform place = crowd_place(i, 0);
        plain[i] = io_arena_adopt(&arena, plain_create(avatar, &place));
    }
    bench_script script;
    bool started =
        bench_script_start(&script, npm_folder, d->script, describe(avatar, count, 2 * d->frames));
    bool ok = started;
    double mean_seconds = 0, gap = 0;
    for (uint32_t frame = 1; ok && frame <= 2 * d->frames; frame++) {
        double seconds = 0;
        ok = bench_script_read(&script, &seconds, sizeof seconds);
        mean_seconds += frame > d->frames ? seconds / d->frames : 0;
        for (uint32_t i = 0; ok && i < count; i++) {
            sup_quat theirs[CROWD_JOINTS] = {0}, ours[CROWD_JOINTS];
            ok = bench_script_read(&script, theirs, sizeof theirs);
            if (frame > CHECKED_FRAMES)
                continue;
            sup_transform place = crowd_place(i, frame);
            plain_step(plain[i], &place, ours);
            gap += mean_tip_gap(avatar, ours, theirs) / CHECKED_FRAMES / count;
        }
    }
    bench_script_end(&script);
    io_arena_free(&arena);
    d->seconds = fmin(d->seconds, mean_seconds);
    d->gap = gap;
    return ok || (started && BENCH_FAIL("crowd: %s stopped early", d->name));
}

bool crowd_time_in_node(const bench_options *options, double native_seconds) {
    driver drivers[] = {{"three-vrm", "three_vrm.mjs", 60, INFINITY, 0},
                        {"supple_npm", "supple_crowd.mjs", 300, INFINITY, 0}};
    for (uint32_t turn = 0; turn < 2 * options->repeats; turn++)
        if (!run(&drivers[turn % 2], options->npm_folder, options->crowd_size))
            return false;
    for (const driver *d = drivers; d < drivers + 2; d++)
        printf("  %-10s %7.3f ms a frame, with tips %.1f mm from plain C's on average\n", d->name,
               d->seconds * 1000, d->gap * 1000);
    printf("  supple is %.0f times as fast as three-vrm\n", drivers[0].seconds / native_seconds);
    double ratio = drivers[0].seconds / drivers[1].seconds;
    printf("  supple_npm is %.1f times as fast as three-vrm", ratio);
    bench_print_target(ratio, speed_target);
    putchar('\n');
    return true;
}
