// What the loader makes of files that are cut, damaged, forged or from another version.
#include "cooked_file.h"

static uint64_t hash_of(const sup_scene *scene) {
    sup_world *world = world_for(scene, NULL);
    make_instance(world, instance_of(scene));
    uint64_t hash = hash_after(world, 10);
    sup_world_destroy(world);
    return hash;
}

static void assert_refused(const void *bytes, size_t size, sup_status status, const char *words) {
    sup_scene *scene = NULL;
    sup_error error;
    assert_int_equal(sup_scene_load(bytes, size, NULL, &scene, &error), status);
    assert_null(scene);
    assert_contains(error.message, words);
}

TEST(the_checksum_is_zlibs_and_cooking_repeats_its_bytes) {
    cooked_file file = cook_small_scene(), again = cook_small_scene();
    mend_checksum(again);
    assert_int_equal(file.size, again.size);
    assert_memory_equal(file.words, again.words, file.size);
    free(file.words);
    free(again.words);
}

TEST(a_file_cut_anywhere_says_so) {
    cooked_file file = cook_small_scene();
    for (size_t size = 0; size < file.size; size += size < 64 ? 1 : 13) {
        void *cut = memcpy(malloc(size + (size == 0)), file.words, size);
        assert_refused(cut, size, SUP_ERROR_BAD_DATA, "cut short");
        free(cut);
    }
    free(file.words);
}

TEST(a_changed_bit_is_noticed) {
    cooked_file file = cook_small_scene();
    for (size_t word = CHECKSUM; word < file.size / 4; word += word < FIRST_RECORD ? 1 : 37) {
        file.words[word] ^= 1U << word % 32;
        assert_refused(file.words, file.size, SUP_ERROR_BAD_DATA, "it is ");
        file.words[word] ^= 1U << word % 32;
    }
    assert_refused("{\"supple\": 1}", 13, SUP_ERROR_BAD_DATA, "not a .sup file");
    memmove(file.words + 1, (char *)file.words + 5, file.size - 5);
    assert_refused(file.words, file.size - 1, SUP_ERROR_BAD_DATA, "line ends");
    free(file.words);
}

TEST(a_later_format_or_parameter_is_named) {
    cooked_file file = cook_small_scene();
    file.words[FORMAT]++;
    assert_refused(file.words, file.size, SUP_ERROR_UNSUPPORTED, "of format 2");
    file.words[FORMAT]--;
    *(char *)memmem(file.words, file.size, "step_rate", 9) = 'x';
    mend_checksum(file);
    assert_refused(file.words, file.size, SUP_ERROR_UNSUPPORTED, "no parameter \"xtep_rate\"");
    free(file.words);
}

TEST(a_cache_of_another_version_is_not_read) {
    cooked_file file = cook_small_scene();
    sup_scene *cached = load_file(file);
    file.words[CACHE_VERSION]++;
    assert_true(file.words[CACHES_OFFSET] < file.size);
    memset((char *)file.words + file.words[CACHES_OFFSET], 0xA5,
           file.size - file.words[CACHES_OFFSET]);
    mend_checksum(file);
    sup_scene *recooked = load_file(file);
    assert_int_equal(sup_scene_recooked_count(cached), 0);
    assert_int_equal(sup_scene_recooked_count(recooked), 2);
    assert_int_equal(hash_of(recooked), hash_of(cached));
    file.words[CACHE_VERSION]--;
    assert_refused(file.words, file.size, SUP_ERROR_BAD_DATA, "the soft asset at byte ");
    sup_scene_destroy(cached);
    sup_scene_destroy(recooked);
    free(file.words);
}

TEST(bytes_may_lie_anywhere_be_padded_and_go_away) {
    cooked_file file = cook_small_scene();
    char *odd = calloc(file.size + 100, 1);
    sup_scene *moved = NULL, *plain = load_file(file);
    assert_int_equal(
        sup_scene_load(memcpy(odd + 1, file.words, file.size), file.size + 99, NULL, &moved, NULL),
        SUP_OK);
    free(odd);
    free(file.words);
    assert_int_equal(hash_of(moved), hash_of(plain));
    sup_scene_destroy(moved);
    sup_scene_destroy(plain);
}

TEST(each_allocation_may_fail) {
    cooked_file file = cook_small_scene();
    sup_scene *scene = NULL;
    ledger book = {0};
    sup_allocator allocator = ledger_allocator(&book);
    for (long fail_at = 1; !scene; fail_at++) {
        book = (ledger){.fail_at = fail_at};
        sup_status status = sup_scene_load(file.words, file.size, &allocator, &scene, NULL);
        assert_true(scene || (status == SUP_ERROR_OUT_OF_MEMORY && book.held == 0));
    }
    book.fail_at = 0;
    sup_world *world = world_for(scene, &allocator);
    uint64_t empty = sup_world_hash(world);
    sup_scene_instance instance = {0};
    sup_scene_instance_def def = instance_of(scene);
    for (long after = 1; !instance.id; after++) {
        book.fail_at = book.calls + after;
        sup_status status = sup_scene_instance_create(world, &def, &instance, NULL);
        assert_true(instance.id ||
                    (status == SUP_ERROR_OUT_OF_MEMORY && sup_world_hash(world) == empty));
    }
    assert_int_equal(hash_after(world, 10), hash_of(scene));
    sup_world_destroy(world);
    sup_scene_destroy(scene);
    assert_int_equal(book.held, 0);
    free(file.words);
}

typedef struct budget {
    ledger book; // first, for counted_release()
    size_t most;
    bool is_passed;
} budget;

static void *allocate_within(size_t size, size_t alignment, void *user) {
    budget *b = user;
    b->is_passed |= size > b->most - b->book.held;
    return b->is_passed ? NULL : counted_allocate(size, alignment, user);
}

// As a player would, trusting the meshes for the room that a read needs.
static void read_bodies(sup_world *world, const sup_scene *scene, sup_scene_instance instance) {
    const sup_scene_object *object;
    for (uint32_t i = 0; (object = sup_scene_object_at(scene, i)) != NULL; i++) {
        sup_object_handles handles = {.size = sizeof handles};
        sup_topology topology = {.size = sizeof topology};
        assert_int_equal(sup_scene_instance_get_object(world, instance, i, &handles, NULL), SUP_OK);
        if (object->mesh == SUP_NO_INDEX)
            continue;
        sup_soft_body_get_topology(world, handles.soft_body, &topology, NULL);
        size_t count = topology.index_count ? topology.vertex_count
                                            : sup_scene_mesh_at(scene, object->mesh)->vertex_count;
        sup_buffer positions = {malloc(count * sizeof(float[3])), 0}, none = {0};
        sup_soft_body_read(world, handles.soft_body, positions, none, NULL);
        sup_jiggle_read(world, handles.jiggle, positions, none, NULL);
        sup_deformer_read(world, handles.deformer, positions, none, none, NULL);
        free(positions.data);
    }
}

static void try_playing(const sup_scene *scene) {
    budget b = {.most = (size_t)1 << 24};
    sup_world *world = world_for(scene, &(sup_allocator){allocate_within, counted_release, &b});
    sup_scene_instance instance;
    sup_scene_instance_def def = instance_of(scene);
    if (world && sup_scene_instance_create(world, &def, &instance, NULL) == SUP_OK) {
        hash_after(world, 1);
        read_bodies(world, scene, instance);
    }
    sup_world_destroy(world);
    assert_int_equal(b.book.held, 0);
}

// SUPPLE_FORGERIES asks for more of them.
TEST(a_forged_file_is_refused_or_safe_and_takes_memory_in_proportion) {
    cooked_file file = cook_small_scene();
    const char *asked = getenv("SUPPLE_FORGERIES");
    long count = asked ? strtol(asked, NULL, 10) : 1200, loaded = 0;
    uint64_t seed = 9;
    for (long turn = 0; turn < count; turn++) {
        uint32_t *word =
            file.words + (size_t)random_between(&seed, CACHES_OFFSET, (double)file.size / 4);
        uint32_t old = *word, any = (uint32_t)random_between(&seed, 0, 4e9);
        const uint32_t forged[] = {0,       1,        old + 1,       old - 1,
                                   old + 4, any % 64, 0x7FC00000,    UINT32_MAX,
                                   4000000, any,      any % 4096 * 4};
        *word = forged[turn % (long)COUNT_OF(forged)];
        mend_checksum(file);
        budget b = {.most = 16 * file.size};
        sup_scene *scene = NULL;
        sup_error error;
        sup_status status =
            sup_scene_load(file.words, file.size,
                           &(sup_allocator){allocate_within, counted_release, &b}, &scene, &error);
        assert_false(b.is_passed);
        assert_true(scene || status == SUP_ERROR_BAD_DATA || status == SUP_ERROR_UNSUPPORTED);
        if (scene && *word != old) {
            loaded++;
            try_playing(scene);
        }
        sup_scene_destroy(scene);
        assert_int_equal(b.book.held, 0);
        *word = old;
    }
    assert_between((double)loaded, (double)count / 20, (double)count / 2);
    free(file.words);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_zlibs_and_cooking_repeats_its_bytes),
        cmocka_unit_test(a_file_cut_anywhere_says_so),
        cmocka_unit_test(a_changed_bit_is_noticed),
        cmocka_unit_test(a_later_format_or_parameter_is_named),
        cmocka_unit_test(a_cache_of_another_version_is_not_read),
        cmocka_unit_test(bytes_may_lie_anywhere_be_padded_and_go_away),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_forged_file_is_refused_or_safe_and_takes_memory_in_proportion)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
