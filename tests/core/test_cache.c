// The solver cache: it gives the asset that cooking does, and whatever else it gives is safe.
#include "asset_layout.h"
#include "cook/cache.h"
#include "ledger.h"
#include "rig.h"
#include <inttypes.h>

typedef enum kind { SHEET, IRREGULAR, BALL, SOUP, ROPE, PROXY, CLONES, RIGID, LARGE, KINDS } kind;

typedef struct sample {
    kind kind;
    test_mesh mesh, second; // the proxy, or what is cloned
} sample;

typedef struct cache {
    uint8_t *bytes;
    size_t size;
} cache;

// Faces that repeat, disagree, lack area and share edges in threes, and a vertex that none uses.
static test_mesh soup_mesh(void) {
    uint64_t seed = 5;
    test_mesh mesh = mesh_with_room(20, 70);
    for (uint32_t v = 0; v < 20; v++)
        mesh_add_vertex(&mesh, (float)(v % 3) / 4, (float)(v % 2) / 4, (float)(v % 17 % 5) / 4);
    for (uint32_t f = 0; f < 70; f++) {
        uint32_t corners[4];
        for (int k = 0; k < 4; k++)
            corners[k] = (f / 5 + (uint32_t)random_between(&seed, 0, 6)) % 19;
        mesh_add_face(&mesh, 3 + (f % 4 == 0), corners);
    }
    return mesh;
}

static test_mesh mesh_of(kind k) {
    switch (k) {
    case SHEET:
        return grid_mesh(18, 18, 1, 1);
    case IRREGULAR:
        return triangle_sheet_mesh(8, 8, 1, 1, 0.3F);
    case SOUP:
        return soup_mesh();
    case ROPE:
        return line_mesh(40, v3(0, 0, 1));
    case CLONES:
        return grid_mesh(3, 4, 0.5F, 0.75F);
    case LARGE:
        return grid_mesh(96, 90, 1, 1);
    default:
        return uv_sphere_mesh(12, 8, 0.5F);
    }
}

static sample sample_of(kind k) {
    return (sample){k, mesh_of(k), k == PROXY ? icosphere_mesh(1, 0.5F) : cube_mesh(0.1F)};
}

static void sample_free(sample *s) {
    mesh_free(&s->mesh);
    mesh_free(&s->second);
}

static sup_soft_asset_def def_of(const sample *s) {
    sup_soft_asset_def def = sup_soft_asset_def_default();
    def.mesh = &s->mesh.view;
    def.mode = s->kind == CLONES  ? SUP_MODE_CLONES
               : s->kind == RIGID ? SUP_MODE_RIGID
                                  : SUP_MODE_SOFT;
    def.proxy = s->kind == PROXY ? &s->second.view : NULL;
    def.clones.mesh = s->kind == CLONES ? &s->second.view : NULL;
    return def;
}

// Its bytes have no room after them, so that a sanitiser sees a read past the end.
static cache copy_of(const void *bytes, size_t size) {
    return (cache){memcpy(malloc(size ? size : 1), bytes, size), size};
}

static cache cache_of(const sample *s) {
    sup_soft_asset_def def = def_of(s);
    sup_pool pool = sup_pool_make(NULL);
    const void *bytes = "";
    size_t size = 0;
    assert_ok(sup_cache_make, &def, &pool, &bytes, &size);
    cache made = copy_of(bytes, size);
    sup_pool_free(&pool);
    return made;
}

// Hangs a body so heavily that it tears if it can, and reads it. Returns the world's hash.
static uint64_t play(const sample *s, const sup_soft_asset *asset, int steps, uint32_t *torn) {
    rig r = rig_make((test_mesh){0}, SUP_MATERIAL_SILK);
    sup_thread_pool *threads = NULL;
    if (s->kind == LARGE) {
        sup_world_def def = sup_world_def_default();
        assert_ok(sup_thread_pool_create, 3, NULL, &threads);
        def.scheduler = sup_thread_pool_scheduler(threads);
        sup_world_destroy(r.world);
        assert_ok(sup_world_create, &def, &r.world);
    }
    r.def.asset = asset;
    r.def.pin = s->kind == RIGID ? NULL : &first_row;
    r.def.stretch.max_strain = 0;
    r.def.tear = s->kind == PROXY || s->kind == RIGID || s->kind == LARGE ? 0 : 1.01F;
    r.def.self_collision = s->kind == BALL;
    r.def.substeps = 2;
    rig_set_gravity(&r, 0, 0, 900);
    rig_start(&r);
    rig_run(&r, steps * STEP);
    *torn += rig_stats(&r).torn;
    sup_topology drawn = rig_topology(&r);
    for (uint32_t i = 0; i < drawn.index_count; i++)
        assert_true(drawn.indices[i] < drawn.vertex_count);
    uint64_t hash = sup_world_hash(r.world);
    hash = hash_of_bytes(hash, r.normals, s->mesh.view.vertex_count * sizeof *r.normals);
    rig_free(&r);
    sup_thread_pool_destroy(threads);
    return hash;
}

TEST(a_loaded_asset_is_the_cooked_one_and_plays_the_same) {
    uint32_t torn = 0;
    for (kind k = 0; k < KINDS; k++) {
        sample s = sample_of(k);
        sup_soft_asset_def def = def_of(&s);
        cache c = cache_of(&s);
        sup_soft_asset *cooked = NULL, *loaded = NULL;
        assert_ok(sup_soft_asset_cook, &def, &cooked);
        assert_ok(sup_cache_load, &def, c.bytes, c.size, &loaded);
        free(c.bytes);
        assert_below((double)c.size,
                     2 * (12.0 * s.mesh.view.vertex_count + 4.0 * s.mesh.corner_count) + 200);
        assert_int_equal(hash_of_layout(loaded), hash_of_layout(cooked));
        assert_int_equal(play(&s, loaded, 6, &torn), play(&s, cooked, 6, &torn));
        sup_soft_asset_destroy(cooked);
        sup_soft_asset_destroy(loaded);
        sample_free(&s);
    }
    assert_above(torn, 20);
}

// An old cache of the same version would be refused, or would play differently from its scene.
TEST(a_change_to_cooking_comes_with_a_new_version) {
    static const uint64_t of_version[] = {[1] = 0xEE45A024BD025BFEU};
    uint64_t hash = 1;
    for (kind k = 0; k < KINDS; k++) {
        sample s = sample_of(k);
        sup_soft_asset_def def = def_of(&s);
        cache c = cache_of(&s);
        sup_soft_asset *asset = NULL;
        assert_ok(sup_soft_asset_cook, &def, &asset);
        hash = hash_of_bytes(hash ^ hash_of_layout(asset), c.bytes, c.size);
        sup_soft_asset_destroy(asset);
        free(c.bytes);
        sample_free(&s);
    }
    assert_int_equal(COUNT_OF(of_version), SUP_CACHE_VERSION + 1);
    if (hash != of_version[COUNT_OF(of_version) - 1])
        fail_msg("cooking has changed: raise SUP_CACHE_VERSION, and list 0x%" PRIX64 " for it",
                 hash);
}

TEST(a_cache_that_is_cut_or_long_or_of_another_mesh_is_refused) {
    sample s = sample_of(SOUP);
    sup_soft_asset_def def = def_of(&s);
    cache c = cache_of(&s);
    sup_soft_asset *asset = NULL;
    uint8_t *longer = memcpy(calloc(c.size + 1, 1), c.bytes, c.size);
    for (size_t size = 0; size <= c.size + 1; size += size + 1 == c.size ? 2 : 1) {
        cache part = copy_of(longer, size);
        assert_fails(SUP_ERROR_BAD_DATA, "solver cache", sup_cache_load, &def, part.bytes, size,
                     &asset);
        free(part.bytes);
    }
    s.mesh.positions[3].y += 0.01F;
    assert_fails(SUP_ERROR_BAD_DATA, "does not fit", sup_cache_load, &def, c.bytes, c.size, &asset);
    assert_null(asset);
    free(longer);
    free(c.bytes);
    sample_free(&s);
}

TEST(any_allocation_may_fail) {
    for (kind k = BALL; k < LARGE; k++) {
        sample s = sample_of(k);
        sup_soft_asset_def def = def_of(&s);
        sup_status status = SUP_ERROR_OUT_OF_MEMORY;
        for (long fail_at = 1; status != SUP_OK; fail_at += k == BALL ? 1 : 7) {
            ledger book = {.fail_at = fail_at};
            def.allocator = ledger_allocator(&book);
            sup_pool pool = sup_pool_make(&def.allocator);
            const void *bytes;
            size_t size;
            sup_soft_asset *asset = NULL;
            status = sup_cache_make(&def, &pool, &bytes, &size, NULL);
            if (status == SUP_OK)
                status = sup_cache_load(&def, bytes, size, &asset, NULL);
            assert_int_equal(status, book.calls < fail_at ? SUP_OK : SUP_ERROR_OUT_OF_MEMORY);
            sup_soft_asset_destroy(asset);
            sup_pool_free(&pool);
            assert_int_equal(book.held, 0);
        }
        sample_free(&s);
    }
}

static size_t below(uint64_t *seed, size_t count) {
    return (size_t)random_between(seed, 0, (double)count) % count;
}

static cache mutant_of(cache c, uint64_t *seed) {
    cache m = copy_of(c.bytes, c.size);
    for (size_t left = 1 + below(seed, 2); left > 0; left--) {
        size_t at = below(seed, c.size), next = (at + 1) % c.size, how = below(seed, 4);
        uint8_t was = m.bytes[at];
        m.bytes[at] =
            (uint8_t)(how == 0   ? below(seed, 256)
                      : how == 1 ? was ^ 1U << below(seed, 8)
                      : how == 2 ? was + 4U // with the next line, changes one number alone
                                 : m.bytes[next]);
        m.bytes[next] = how == 2 ? (uint8_t)(m.bytes[next] - 4) : how == 3 ? was : m.bytes[next];
    }
    return m;
}

// The mesh's hash is the last number, and only the last byte of a number is below 128.
static size_t start_of_hash(cache c) {
    size_t start = c.size - 1;
    while (c.bytes[start - 1] > 127)
        start--;
    return start;
}

// Random damage is mostly caught. These are choices that agree with each other and not with the
// mesh: those for its vertices in other places, some on top of each other.
static cache forgery_of(cache honest, kind k, uint64_t *seed) {
    sample s = sample_of(k);
    for (test_mesh *mesh = &s.mesh; mesh; mesh = mesh == &s.mesh ? &s.second : NULL) {
        uint32_t count = mesh->view.vertex_count;
        for (size_t moved = below(seed, count / 2); moved > 0; moved--) {
            sup_vec3 *p = &mesh->positions[below(seed, count)];
            *p = mesh->positions[below(seed, count)];
            p->y += below(seed, 3) ? (float)random_between(seed, -0.5, 0.5) : 0;
        }
    }
    cache other = cache_of(&s);
    size_t kept = start_of_hash(other), tail = honest.size - start_of_hash(honest);
    cache forged = {malloc(kept + tail), kept + tail};
    memcpy(forged.bytes, other.bytes, kept);
    memcpy(forged.bytes + kept, honest.bytes + honest.size - tail, tail);
    free(other.bytes);
    sample_free(&s);
    return forged;
}

// SUPPLE_MUTANTS in the environment asks for a longer run.
TEST(whatever_loads_is_safe_to_play_and_in_proportion) {
    const char *asked = getenv("SUPPLE_MUTANTS");
    int rounds = asked ? (int)strtol(asked, NULL, 10) : 100, refused = 0, played = 0;
    uint64_t seed = 1;
    uint32_t torn = 0;
    for (kind k = 0; k < KINDS; k++) {
        sample s = sample_of(k);
        sup_soft_asset_def def = def_of(&s);
        cache honest = cache_of(&s);
        for (int i = 0; i < (k == LARGE ? rounds / 40 : rounds); i++) {
            cache c = i % 10 ? mutant_of(honest, &seed) : forgery_of(honest, k, &seed);
            ledger book = {0};
            def.allocator = ledger_allocator(&book);
            sup_soft_asset *asset = NULL;
            sup_status status = sup_cache_load(&def, c.bytes, c.size, &asset, NULL);
            free(c.bytes);
            assert_int_equal(status, asset ? SUP_OK : SUP_ERROR_BAD_DATA);
            assert_below((double)book.held, 20000 + 2000.0 * s.mesh.corner_count);
            if (asset)
                play(&s, asset, 4, &torn);
            *(asset ? &played : &refused) += 1;
            sup_soft_asset_destroy(asset);
            assert_int_equal(book.held, 0);
        }
        free(honest.bytes);
        sample_free(&s);
    }
    print_message("%d refused, %d played, %u tears\n", refused, played, torn);
    assert_above(refused, 3.0 * rounds);
    assert_above(played, rounds);
    assert_above(torn, rounds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_asset_is_the_cooked_one_and_plays_the_same),
        cmocka_unit_test(a_change_to_cooking_comes_with_a_new_version),
        cmocka_unit_test(a_cache_that_is_cut_or_long_or_of_another_mesh_is_refused),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(whatever_loads_is_safe_to_play_and_in_proportion)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
