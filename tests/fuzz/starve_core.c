// Usage: fuzz_starve_core SCENE
// Fails each allocation of the core's calls in turn, as they write, load, play and change a scene.
// The core's own tests do the same for the calls that make each kind of object.
#include "cli/cooked_file.h"

static const char *scene_path;
static ledger book;
static sup_allocator allocator = {counted_allocate, counted_release, &book};
static sup_error error;
static bool starves;
static long failures;

static bool must_try_again(const char *call, sup_status status, const sup_world *world,
                           uint64_t hash) {
    bool has_failed = book.fail_at > 0 && book.calls >= book.fail_at;
    book.fail_at = 0;
    if (!has_failed && status == SUP_ERROR_OUT_OF_MEMORY)
        fail_msg("%s still fails, now that there is memory", call);
    if (!has_failed)
        return false;
    if (status != SUP_ERROR_OUT_OF_MEMORY || !strstr(error.message, "memory"))
        fail_msg("%s gave status %d: %s", call, (int)status, error.message);
    if (world && sup_world_hash(world) != hash)
        fail_msg("%s failed, and yet changed the world", call);
    failures++;
    return true;
}

// Repeats the call until it has all that it asks for. A failure leaves `world` as it was.
#define STARVE(world, function, ...)                                                               \
    for (uint64_t ahead = 1, hash = (world) ? sup_world_hash(world) : 0;                           \
         book.fail_at = starves ? book.calls + (long)ahead : 0,                                    \
                  must_try_again(#function, function(__VA_ARGS__, &error), world, hash);)          \
    ahead++

static int begin(void **state) {
    (void)state;
    book = (ledger){0};
    failures = 0;
    starves = true;
    return 0;
}

static int end(void **state) {
    (void)state;
    assert_true(failures > 0);
    assert_int_equal(book.held, 0);
    return 0;
}

static sup_status write_scene(cooked_file expected, sup_error *cause) {
    io_scene_options options = {0};
    sup_status status = sup_scene_writer_create(&allocator, &options.writer, cause);
    if (status != SUP_OK)
        return status;
    io_scene scene;
    io_cooked cooked;
    assert_true(io_scene_load(scene_path, &options, &scene, NULL));
    if (io_cook(&scene, options.writer, "small", &cooked, NULL, cause))
        assert_true(cooked.size == expected.size &&
                    !memcmp(cooked.bytes, expected.words, cooked.size));
    else
        status = cause->status;
    io_scene_free(&scene);
    sup_scene_writer_destroy(options.writer);
    return status;
}

TEST(writing) {
    cooked_file file = cook_scene(scene_path);
    STARVE(NULL, write_scene, file);
    free(file.words);
}

TEST(loading_with_its_caches_and_without) {
    cooked_file file = cook_scene(scene_path);
    for (int turn = 0; turn < 2; turn++, file.words[CACHE_VERSION]++) {
        sup_scene *scene = NULL;
        STARVE(NULL, sup_scene_load, file.words, file.size, &allocator, &scene);
        assert_non_null(scene);
        sup_scene_destroy(scene);
    }
    free(file.words);
}

static const float times[] = {0, 1}, values[] = {0.5F, 0.5F, 0.5F, 1, 1, 1};
static const sup_keys keys = {.count = 2, .times = times, .values = values};
static const sup_map slope = {.kind = SUP_MAP_GRADIENT, .from = {-1, 0, 0}, .to = {1, 0, 0}};

// Every parameter is tried. Those that take no keys, or no map, are refused before any allocation.
#define BIND_ALL(world, kind, function, handle)                                                    \
    for (uint32_t i = 0; (handle).id && sup_param_at(kind, i / 2); i++) {                          \
        sup_binding binding = {sup_param_at(kind, i / 2)->name, .to.keys = keys,                   \
                               .map = i % 2 ? &slope : NULL};                                      \
        STARVE(world, function, world, handle, &binding);                                          \
    }

static void change_body(sup_world *world, sup_soft_body body, const sup_scene_mesh *mesh) {
    STARVE(world, sup_soft_body_set_mass_map, world, body, &slope);
    STARVE(world, sup_soft_body_set, world, body, "self_collision", 1);
    STARVE(world, sup_soft_body_set_pin, world, body, &slope);
    sup_rest_shape shape = {mesh->vertex_count, {mesh->positions, 0}, .weight.keys = keys};
    STARVE(world, sup_soft_body_set_rest_shapes, world, body, &shape, 1);
    BIND_ALL(world, SUP_DEF_SOFT_BODY, sup_soft_body_bind, body)
}

static sup_status bind_first_state(sup_world *world, sup_emitter emitter,
                                   const sup_binding *binding, sup_error *cause) {
    return sup_emitter_bind(world, emitter, 0, binding, cause);
}

// Where its pool cannot grow to suit, the change is still made.
static void change_emitter(sup_world *world, sup_emitter emitter) {
    sup_particle_event event = {.when = SUP_WHEN_DEATH,
                                .spawn = {.part = SUP_PRESET_SPARKS, .count = 2}};
    STARVE(NULL, sup_emitter_set_events, world, emitter, &event, 1);
    STARVE(NULL, sup_emitter_set, world, emitter, "rate", 3000);
    BIND_ALL(world, SUP_DEF_EMITTER, bind_first_state, emitter)
}

static void change_others(sup_world *world, const sup_object_handles *object) {
    BIND_ALL(world, SUP_DEF_JIGGLE, sup_jiggle_bind, object->jiggle)
    BIND_ALL(world, SUP_DEF_CHAIN, sup_chain_bind, object->chain)
    BIND_ALL(world, SUP_DEF_COLLIDER, sup_collider_bind, object->collider)
    BIND_ALL(world, SUP_DEF_CONNECTOR, sup_connector_bind, object->connector)
}

static void change_world(sup_world *world) {
    STARVE(world, sup_world_bind, world, &(sup_binding){"gravity", .to.keys = keys});
    sup_node_def node_def = sup_node_def_default();
    sup_force_field_def field_def = sup_force_field_def_default();
    sup_force_field field = {0};
    sup_path_def path = sup_path_def_default();
    path.points = (sup_dvec3[]){{0, 0, 0}, {1, 0, 0}, {1, 1, 0}};
    path.point_count = 3;
    STARVE(world, sup_node_create, world, &node_def, &field_def.node);
    STARVE(world, sup_node_set_path, world, field_def.node, &path);
    STARVE(world, sup_force_field_create, world, &field_def, &field);
    assert_true(field.id != 0);
    BIND_ALL(world, SUP_DEF_FORCE_FIELD, sup_force_field_bind, field)
}

static uint64_t play_with_changes(const sup_scene *scene) {
    sup_world *world = world_for(scene, &allocator);
    sup_scene_instance instance = {0};
    sup_scene_instance_def def = instance_of(scene);
    STARVE(world, sup_scene_instance_create, world, &def, &instance);
    assert_true(instance.id != 0);
    uint64_t before = hash_after(world, 2);
    change_world(world);
    size_t size = sup_world_snapshot_size(world);
    void *snapshot = malloc(size);
    assert_int_equal(sup_world_snapshot(world, snapshot, size, NULL), SUP_OK);
    sup_object_handles object = {.size = sizeof object};
    for (uint32_t i = 0; !sup_scene_instance_get_object(world, instance, i, &object, NULL); i++) {
        if (object.soft_body.id)
            change_body(world, object.soft_body,
                        sup_scene_mesh_at(scene, sup_scene_object_at(scene, i)->mesh));
        if (object.emitter.id)
            change_emitter(world, object.emitter);
        change_others(world, &object);
    }
    uint64_t after = hash_after(world, 2);
    STARVE(world, sup_world_restore, world, snapshot, size, SUP_RESTORE_KEEP_SETTINGS);
    free(snapshot);
    uint64_t last = sup_world_mix_hash(world, before + after);
    sup_world_destroy(world);
    return last;
}

TEST(playing_and_changing_ends_as_if_nothing_had_failed) {
    cooked_file file = cook_scene(scene_path);
    sup_scene *scene = load_file(file);
    uint64_t starved = play_with_changes(scene);
    starves = false;
    assert_int_equal(starved, play_with_changes(scene));
    sup_scene_destroy(scene);
    free(file.words);
}

static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
static const uint32_t triangles[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};

TEST(subdividing) {
    sup_mesh mesh = {4, {corners, 0}, .face_count = 4, triangles};
    sup_subdivision *subdivision = NULL;
    STARVE(NULL, sup_subdivision_create, &mesh, 2, &allocator, &subdivision);
    assert_non_null(subdivision);
    sup_subdivision_destroy(subdivision);
}

TEST(fitting_capsules) {
    sup_capsule_fit_def def = sup_capsule_fit_def_default();
    def.mesh = &(sup_skinned_mesh){
        4, {corners, 0}, .influences = 1, (uint16_t[4]){0}, (float[]){1, 1, 1, 1}};
    def.triangles = triangles;
    def.triangle_count = 4;
    def.joint_count = 1;
    def.inverse_binds = &(sup_matrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    def.parents = (int32_t[]){-1};
    def.allocator = allocator;
    sup_fitted_capsule capsules[8];
    uint32_t count = 0;
    STARVE(NULL, sup_fit_capsules, &def, capsules, 8, &count);
    assert_true(count > 0);
}

TEST(making_ribbons) {
    sup_particle particles[] = {{.size = 1, .strand = 1},
                                {.position = {1, 0, 0}, .size = 1, .birth = 1, .strand = 1}};
    sup_particle_render render = sup_emitter_def_default().render;
    render.as = SUP_AS_RIBBON;
    sup_particle_query query = sup_particle_query_default();
    sup_particle_vertices vertices = {sizeof vertices, 8, 12, .positions = {(float[24]){0}, 0}};
    STARVE(NULL, sup_particles_make_vertices, particles, 2, &render, &query, &allocator, &vertices);
    assert_int_equal(vertices.vertex_count, 4);
}

#define STARVED_TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(int count, char **arguments) {
    scene_path = arguments[count - 1];
    const struct CMUnitTest tests[] = {
        STARVED_TEST(writing),
        STARVED_TEST(loading_with_its_caches_and_without),
        STARVED_TEST(playing_and_changing_ends_as_if_nothing_had_failed),
        STARVED_TEST(subdividing),
        STARVED_TEST(fitting_capsules),
        STARVED_TEST(making_ribbons)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
