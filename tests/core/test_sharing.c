// Large emitters, jiggles, deformers and crowds give the same bits however their work is shared.
#include "reference_chains.h"
#include "rig.h"
#include <stdlib.h>

enum { FRAMES = 6, MOST_PARTICLES = 60000, MOST_OBJECTS = 64 };

// A world in play, and a hash of all that has been read from it.
typedef struct play {
    sup_world *world;
    sup_node root;
    uint64_t hash;
} play;

static void take_in(play *p, const void *data, size_t size) {
    for (size_t at = 0; at + 4 <= size; at += 4) {
        uint32_t word;
        memcpy(&word, (const char *)data + at, sizeof word);
        p->hash = (p->hash ^ word) * 0x100000001B3U;
    }
}

// Every other frame ends between two steps.
static void play_frame(play *p, int frame) {
    sup_transform place = sup_transform_at(0.02 * frame * frame, 0, 0);
    place.rotation = sup_quat_from_euler(v3(0, 9.0F * (float)frame, 0));
    assert_ok(sup_node_set_transform, p->world, p->root, &place);
    assert_ok(sup_world_step, p->world, 1.5 * STEP);
    take_in(p, &(uint64_t){sup_world_hash(p->world)}, sizeof(uint64_t));
}

static uint64_t hash_of(void (*scene)(play *), sup_scheduler scheduler) {
    play p = {0};
    sup_world_def def = sup_world_def_default();
    sup_node_def root = sup_node_def_default();
    def.scheduler = scheduler;
    assert_ok(sup_world_create, &def, &p.world);
    assert_ok(sup_node_create, p.world, &root, &p.root);
    scene(&p);
    sup_world_destroy(p.world);
    return p.hash;
}

// A scheduler on one thread, which cuts at random and takes either side first.
typedef struct shuffler {
    uint64_t seed;
    uint32_t calls;
    bool is_running;
} shuffler;

static void run_shuffled(sup_task *task, void *job, uint32_t count, void *user) {
    shuffler *s = user;
    assert_false(s->is_running); // a host's scheduler need not allow nesting
    s->is_running = true;
    s->calls++;
    for (uint32_t begin = 0, end = count; begin < end;) {
        uint32_t size = min_u(1 + (uint32_t)random_between(&s->seed, 0, count / 4.0), end - begin);
        if (random_between(&s->seed, 0, 1) < 0.5) {
            task(begin, begin + size, job);
            begin += size;
        } else {
            task(end - size, end, job);
            end -= size;
        }
    }
    s->is_running = false;
}

// Returns the calls of the scheduler.
static uint32_t assert_same_bits(void (*scene)(play *)) {
    uint64_t alone = hash_of(scene, (sup_scheduler){0});
    shuffler s = {.seed = 7};
    assert_int_equal(hash_of(scene, (sup_scheduler){run_shuffled, &s}), alone);
    for (uint32_t threads = 2; threads <= 5; threads += 3) {
        sup_thread_pool *pool;
        assert_ok(sup_thread_pool_create, threads, NULL, &pool);
        assert_int_equal(hash_of(scene, sup_thread_pool_scheduler(pool)), alone);
        sup_thread_pool_destroy(pool);
    }
    return s.calls;
}

static sup_emitter_def spray_of(const play *p, float alive) {
    sup_emitter_def def = sup_emitter_def_default();
    def.node = p->root;
    def.life = (sup_range){0.02F, 0.18F};
    def.rate = 10 * alive;
    def.prewarm = 0.1F;
    def.speed = (sup_range){2, 9};
    def.spread = 300;
    def.drag = (sup_range){0.5F, 0.5F};
    def.radial_acceleration = (sup_range){-3, 3};
    return def;
}

// What lies past the count must be left alone, so some of that is taken in too.
static uint32_t read_emitter(play *p, sup_emitter emitter, uint32_t capacity) {
    sup_particle *particles = calloc(capacity + 9, sizeof *particles);
    sup_particle_buffers buffers = sup_particle_buffers_of(particles, capacity);
    buffers.orientations.data = NULL;
    uint32_t count;
    assert_ok(sup_emitter_read, p->world, emitter, NULL, &buffers, &count);
    take_in(p, &count, sizeof count);
    take_in(p, particles, (count + 9) * sizeof *particles);
    free(particles);
    return count;
}

static void large_spray(play *p) {
    sup_emitter_def def = spray_of(p, 24000);
    sup_emitter emitter;
    assert_ok(sup_emitter_create, p->world, &def, &emitter);
    for (int frame = 1; frame <= FRAMES; frame++) {
        play_frame(p, frame);
        if (frame <= 2)
            assert_in_range(read_emitter(p, emitter, MOST_PARTICLES), 18000, 26000);
        if (frame == 3)
            assert_int_equal(read_emitter(p, emitter, 9001), 9001);
    }
}

// Births come late, after the deaths, and most die in the same step.
static void large_bursts(play *p) {
    sup_emitter_def def = spray_of(p, 300);
    def.life = (sup_range){0.02F, 0.03F};
    def.max_particles = 20000;
    sup_emitter emitter;
    assert_ok(sup_emitter_create, p->world, &def, &emitter);
    for (int frame = 1; frame <= FRAMES; frame++) {
        if (frame % 2)
            assert_ok(sup_emitter_emit, p->world, emitter, 25000);
        play_frame(p, frame);
        read_emitter(p, emitter, MOST_PARTICLES);
    }
}

static void splashing_spray(play *p) {
    sup_collider_def floor = sup_collider_def_default();
    floor.shape = SUP_COLLIDER_PLANE;
    floor.transform = sup_transform_at(0, -0.3, 0);
    assert_ok(sup_collider_create, p->world, &floor, &(sup_collider){0});
    sup_emitter_def child = spray_of(p, 1), parent = spray_of(p, 9000), hidden = parent;
    sup_emitter emitters[3];
    hidden.region =
        (sup_zone){SUP_ZONE_POLYGON, .points = (float[]){-2, 0, 2, 0, 0, 3}, .point_count = 3};
    hidden.region_kills = false;
    assert_ok(sup_emitter_create, p->world, &child, &emitters[0]);
    parent.collide.enabled = true;
    parent.events =
        &(sup_particle_event){.when = SUP_WHEN_COLLISION, .spawn = {emitters[0], .count = 2}};
    parent.event_count = 1;
    assert_ok(sup_emitter_create, p->world, &parent, &emitters[1]);
    assert_ok(sup_emitter_create, p->world, &hidden, &emitters[2]);
    for (int frame = 1; frame <= 3; frame++)
        play_frame(p, frame);
    for (int i = 0; i < 3; i++)
        assert_above(read_emitter(p, emitters[i], MOST_PARTICLES), 1000);
}

TEST(a_large_emitter_is_shared) {
    assert_above(assert_same_bits(large_spray), 3 * FRAMES);
    assert_above(assert_same_bits(large_bursts), FRAMES);
    assert_above(assert_same_bits(splashing_spray), 10);
}

static void bend_meshes(play *p, uint32_t side, uint32_t small_count) {
    test_mesh meshes[2] = {grid_mesh(side, side + 1, 1, 1), grid_mesh(17, 17, 1, 1)};
    sup_jiggle jiggles[MOST_OBJECTS];
    sup_jiggle_def def = sup_jiggle_def_default();
    def.node = p->root;
    for (uint32_t i = 0; i <= small_count; i++) {
        def.mesh = &meshes[i > 0].view;
        assert_ok(sup_jiggle_create, p->world, &def, &jiggles[i]);
    }
    sup_deformer_def bend = sup_deformer_def_default();
    bend.mesh = &meshes[0].view;
    bend.target = p->root;
    bend.weights = &(sup_map){.kind = SUP_MAP_GRADIENT, .to = {1, 0, 0}};
    sup_deformer deformer;
    assert_ok(sup_deformer_create, p->world, &bend, &deformer);
    for (int frame = 1; frame < FRAMES; frame++)
        play_frame(p, frame);
    size_t size = (size_t)side * (side + 1) * 2 * sizeof(sup_vec3);
    sup_vec3 *out = calloc(1, size);
    sup_buffer positions = {&out[0].x, 2 * sizeof *out}, normals = {&out[1].x, 2 * sizeof *out};
    assert_ok(sup_jiggle_read, p->world, jiggles[0], positions, normals);
    take_in(p, out, size);
    assert_ok(sup_deformer_read, p->world, deformer, positions, normals, (sup_buffer){0});
    take_in(p, out, size);
    free(out);
    mesh_free(&meshes[0]);
    mesh_free(&meshes[1]);
}

static void large_meshes(play *p) {
    bend_meshes(p, 149, MOST_OBJECTS - 1);
}

TEST(a_large_jiggle_or_deformer_is_shared_and_so_are_many_small_ones) {
    // Two in each of seven steps; then positions, points and normals, and the deformer.
    assert_int_equal(assert_same_bits(large_meshes), 2 * 7 + 3 + 1);
}

// Also checks that reading them together is the same as one by one.
static void swing_chains(play *p, uint32_t count) {
    static sup_quat together[4 * MOST_OBJECTS][REFERENCE_JOINTS];
    sup_chain_asset *assets[2];
    sup_chain chains[4 * MOST_OBJECTS] = {{0}};
    sup_buffer buffers[4 * MOST_OBJECTS];
    assert_int_equal(reference_chains_add(p->world, p->root, assets, chains), 0);
    sup_chain_def def = sup_chain_def_default();
    def.node = p->root;
    for (uint32_t i = 2; i < count; i++) {
        def.asset = assets[i % 16 > 0];
        def.transform = sup_transform_at(0.01 * i, 0, 0);
        assert_ok(sup_chain_create, p->world, &def, &chains[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        buffers[i] = (sup_buffer){&together[i]->x, 0};
    buffers[count] = (sup_buffer){0}; // for the zeroed handle
    for (int frame = 1; frame <= 3; frame++) {
        play_frame(p, frame);
        assert_ok(sup_chains_read, p->world, chains, count + 1, buffers);
        for (uint32_t i = 0; i < count; i++) {
            sup_quat alone[REFERENCE_JOINTS];
            assert_ok(sup_chain_read, p->world, chains[i], (sup_buffer){&alone->x, 0});
            assert_memory_equal(alone, together[i], sizeof alone);
        }
        take_in(p, together, count * sizeof *together);
    }
    buffers[1].data = NULL;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "rotations[1]", sup_chains_read, p->world, chains,
                 count, buffers);
    for (uint32_t i = 0; i < count; i++)
        assert_ok(sup_chain_destroy, p->world, chains[i]);
    assert_fails(SUP_ERROR_STALE_HANDLE, "chains[0]", sup_chains_read, p->world, chains, count,
                 buffers);
    sup_chain_asset_destroy(assets[0]);
    sup_chain_asset_destroy(assets[1]);
}

static void crowd(play *p) {
    swing_chains(p, 4 * MOST_OBJECTS - 1);
}

TEST(a_crowd_is_shared) {
    assert_int_equal(assert_same_bits(crowd), 4 + 3); // steps and reads
}

static void small_things(play *p) {
    sup_emitter_def def = spray_of(p, 200);
    sup_emitter emitter;
    for (int i = 0; i < 5; i++)
        assert_ok(sup_emitter_create, p->world, &def, &emitter);
    bend_meshes(p, 20, 5);
    swing_chains(p, 2);
    read_emitter(p, emitter, 1000);
}

static void many_sprays(play *p) {
    sup_emitter_def def = spray_of(p, 300);
    for (int i = 0; i < MOST_OBJECTS; i++)
        assert_ok(sup_emitter_create, p->world, &def, &(sup_emitter){0});
    for (int frame = 1; frame <= 2; frame++)
        play_frame(p, frame);
}

TEST(small_things_wake_no_thread_until_they_are_many) {
    assert_int_equal(assert_same_bits(small_things), 0);
    assert_int_equal(assert_same_bits(many_sprays), 3); // steps
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_emitter_is_shared),
        cmocka_unit_test(a_large_jiggle_or_deformer_is_shared_and_so_are_many_small_ones),
        cmocka_unit_test(a_crowd_is_shared),
        cmocka_unit_test(small_things_wake_no_thread_until_they_are_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
