// The rules of the two layouts, against the formula written plainly.
#include "ledger.h"
#include "rig.h"
#include <stdio.h>

enum { COUNT = 60 };

typedef struct cloud {
    sup_vec3 positions[COUNT];
    float uvs[COUNT][2];
} cloud;

static cloud random_cloud(uint64_t seed) {
    cloud c;
    for (int v = 0; v < COUNT; v++) {
        c.positions[v] = v3((float)v, 0, 0);
        for (int k = 0; k < 2; k++)
            c.uvs[v][k] = (float)random_between(&seed, 0, 1);
    }
    return c;
}

static sup_texture_layout_def uv_def(const cloud *c, uint32_t count, uint32_t width) {
    sup_texture_layout_def def = sup_texture_layout_def_default();
    def.kind = SUP_LAYOUT_UV;
    def.width = width;
    def.vertex_count = count;
    def.positions.data = &c->positions->x;
    def.uvs.data = *c->uvs;
    return def;
}

// Without its texels.
static sup_texture_layout_info made(const sup_texture_layout_def *def, float (*uvs)[2]) {
    sup_texture_layout *layout;
    sup_texture_layout_info info = {.size = sizeof info};
    assert_ok(sup_texture_layout_create, def, &layout);
    assert_ok(sup_texture_layout_get_info, layout, &info);
    if (uvs)
        assert_ok(sup_texture_layout_read_uvs, layout, (sup_buffer){*uvs, 0});
    for (uint32_t v = 0; uvs && v < info.vertex_count; v++)
        assert_int_equal(info.texels[v], (uint32_t)(uvs[v][1] * (float)info.height) * info.width +
                                             (uint32_t)(uvs[v][0] * (float)info.width));
    sup_texture_layout_destroy(layout);
    info.texels = NULL;
    return info;
}

TEST(index_is_the_smallest_that_holds_the_vertices) {
    static const uint32_t cases[][4] = {{1, 0, 1, 1},   {16, 0, 4, 4},     {17, 0, 5, 4},
                                        {21, 0, 5, 5},  {2930, 0, 55, 54}, {10, 4, 4, 3},
                                        {10, 64, 64, 1}};
    static float uvs[2930][2];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sup_texture_layout_def def = sup_texture_layout_def_default();
        def.vertex_count = cases[i][0];
        def.width = cases[i][1];
        sup_texture_layout_info info = made(&def, uvs);
        assert_int_equal(info.width, cases[i][2]);
        assert_int_equal(info.height, cases[i][3]);
        div_t last = div((int)def.vertex_count - 1, (int)info.width);
        assert_near(uvs[def.vertex_count - 1][0], (last.rem + 0.5) / info.width, 1e-7);
        assert_near(uvs[def.vertex_count - 1][1], (last.quot + 0.5) / info.height, 1e-7);
    }
}

TEST(a_uv_on_a_border_takes_the_texel_before_it) {
    cloud c = random_cloud(1);
    static const float given[][2] = {{0, 0.25F}, {0.26F, 0.5F}, {1, 1}, {-0.05F, 1.001F}};
    static const float read[][2] = {{0.5F, 0.5F}, {1.5F, 1.5F}, {3.5F, 3.5F}, {0.5F, 3.5F}};
    float uvs[4][2];
    memcpy(c.uvs, given, sizeof given);
    sup_texture_layout_def def = uv_def(&c, 4, 4);
    assert_int_equal(made(&def, uvs).height, 4);
    for (int i = 0; i < 8; i++)
        assert_near(uvs[i / 2][i % 2] * 4, read[i / 2][i % 2], 0);
}

static bool share(const cloud *c, int a, int b, uint32_t width) {
    for (int k = 0; k < 2; k++)
        if (fmaxf(ceilf(c->uvs[a][k] * (float)width) - 1, 0) !=
            fmaxf(ceilf(c->uvs[b][k] * (float)width) - 1, 0))
            return false;
    return true;
}

static int sharing(const cloud *c, uint32_t width) {
    int count = 0;
    for (int a = 0; a < COUNT; a++) {
        bool any = false;
        for (int b = 0; b < COUNT; b++)
            any |= a != b && share(c, a, b, width);
        count += any;
    }
    return count;
}

TEST(a_clash_gives_the_count_and_the_smallest_size_that_works) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        cloud c = random_cloud(seed);
        uint32_t smallest = 1;
        while (sharing(&c, smallest) > 0)
            smallest++;
        char text[200];
        (void)snprintf(text, sizeof text,
                       "%d vertices share a texel with a different vertex at size 8; the smallest "
                       "size that works is %u",
                       sharing(&c, 8), smallest);
        sup_texture_layout_def def = uv_def(&c, COUNT, 8);
        assert_fails(SUP_ERROR_BAD_MESH, text, sup_texture_layout_create, &def,
                     &(sup_texture_layout *){0});
        def.width = 0;
        assert_int_equal(made(&def, NULL).width, smallest);
    }
}

TEST(only_coincident_vertices_may_have_one_uv) {
    cloud c = random_cloud(1);
    memcpy(c.uvs[7], c.uvs[3], sizeof *c.uvs);
    sup_texture_layout_def def = uv_def(&c, COUNT, 4096);
    sup_texture_layout *layout;
    assert_fails(SUP_ERROR_BAD_MESH, "UVs overlap: 2 vertices share", sup_texture_layout_create,
                 &def, &layout);
    def.width = 0;
    c.uvs[3][0] = 1e-6F; // apart, but too close for any size
    c.uvs[7][0] = 0;
    assert_fails(SUP_ERROR_BAD_MESH, "such as 3 and 7", sup_texture_layout_create, &def, &layout);
    c.positions[7] = c.positions[3];
    float uvs[COUNT][2];
    made(&def, uvs);
    assert_memory_equal(uvs[3], uvs[7], sizeof *uvs);
}

TEST(mistakes_are_named) {
    cloud c = random_cloud(1);
    sup_texture_layout *layout;
    sup_texture_layout_def def = uv_def(&c, 0, 0);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "vertex_count", sup_texture_layout_create, &def, &layout);
    def = uv_def(&c, COUNT, SUP_MAX_TEXTURE_WIDTH + 1);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "width", sup_texture_layout_create, &def, &layout);
    def.width = 1;
    c.uvs[5][1] = NAN;
    assert_fails(SUP_ERROR_BAD_MESH, "UV of vertex 5", sup_texture_layout_create, &def, &layout);
    def.uvs.data = NULL;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "no UVs", sup_texture_layout_create, &def, &layout);
    def.kind = SUP_LAYOUT_INDEX;
    def.vertex_count = 20000;
    assert_fails(SUP_ERROR_LIMIT, "20000 rows", sup_texture_layout_create, &def, &layout);
}

TEST(each_allocation_may_fail) {
    cloud c = random_cloud(1);
    sup_texture_layout *layout = NULL;
    for (int fail_at = 1; !layout; fail_at++) {
        ledger book = {.fail_at = fail_at};
        sup_texture_layout_def def = uv_def(&c, COUNT, 0);
        def.allocator = ledger_allocator(&book);
        sup_status status = sup_texture_layout_create(&def, &layout, NULL);
        assert_int_equal(status, book.calls < fail_at ? SUP_OK : SUP_ERROR_OUT_OF_MEMORY);
        sup_texture_layout_destroy(layout);
        assert_int_equal(book.held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(index_is_the_smallest_that_holds_the_vertices),
        cmocka_unit_test(a_uv_on_a_border_takes_the_texel_before_it),
        cmocka_unit_test(a_clash_gives_the_count_and_the_smallest_size_that_works),
        cmocka_unit_test(only_coincident_vertices_may_have_one_uv),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
