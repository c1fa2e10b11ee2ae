// A shader that adds an offset texture to the undeformed mesh must get what a read gives.
#include "hose.h"
#include "ledger.h"

enum { MOST = 2048, SIDE = 64, PADDING = 24, UNTOUCHED = 0x7B };

typedef struct sheet {
    sup_offset_texture texture;
    sup_texture_layout_info info;
    float lookups[MOST][2];
    unsigned char pixels[2][SIDE * (SIDE * 16 + PADDING)];
} sheet;

static size_t texel_size(const sheet *s) {
    return s->texture.format == SUP_TEXEL_RGBA16F ? 8 : 16;
}

// The bits of `variant` choose half floats, the object's axes and padded rows.
static sheet *sheet_make(const sup_texture_layout_def *def, int variant) {
    sheet *s = malloc(sizeof *s);
    memset(s->pixels, UNTOUCHED, sizeof s->pixels);
    s->texture = (sup_offset_texture){sizeof s->texture, variant & 1, variant >> 1 & 1,
                                      .offsets = s->pixels[0], .normals = s->pixels[1]};
    s->info.size = sizeof s->info;
    assert_ok(sup_texture_layout_create, def, &s->texture.layout);
    assert_ok(sup_texture_layout_get_info, s->texture.layout, &s->info);
    assert_ok(sup_texture_layout_read_uvs, s->texture.layout, (sup_buffer){*s->lookups, 0});
    if (variant & 4)
        s->texture.row_pitch = s->info.width * (uint32_t)texel_size(s) + PADDING;
    return s;
}

static sheet *index_sheet(uint32_t count, int variant) {
    sup_texture_layout_def def = sup_texture_layout_def_default();
    def.vertex_count = count;
    return sheet_make(&def, variant);
}

static void sheet_free(sheet *s) {
    sup_texture_layout_destroy(s->texture.layout);
    free(s);
}

static float from_half(uint16_t half) {
    int exponent = half >> 10 & 31, fraction = half & 1023;
    float size =
        exponent ? ldexpf((float)(1024 + fraction), exponent - 25) : ldexpf((float)fraction, -24);
    return half >> 15 ? -size : size;
}

static unsigned char *texel_at(sheet *s, int which, uint32_t vertex) {
    size_t pitch = s->texture.row_pitch ? s->texture.row_pitch : s->info.width * texel_size(s);
    return s->pixels[which] + (size_t)(s->lookups[vertex][1] * (float)s->info.height) * pitch +
           (size_t)(s->lookups[vertex][0] * (float)s->info.width) * texel_size(s);
}

static sup_vec3 sample(sheet *s, int which, uint32_t vertex) {
    float rgba[4];
    uint16_t halves[4];
    bool is_half = s->texture.format == SUP_TEXEL_RGBA16F;
    memcpy(is_half ? (void *)halves : rgba, texel_at(s, which, vertex), texel_size(s));
    for (int k = 0; is_half && k < 4; k++)
        rgba[k] = from_half(halves[k]);
    assert_near(rgba[3], 1, 0);
    return v3_load(rgba);
}

// Frees the sheet, and returns the largest offset.
static float assert_plays(sheet *s, const sup_matrix *matrix, const sup_vec3 *rest,
                          const sup_vec3 *points, const sup_vec3 *normals, uint32_t count) {
    float largest = 0, rounding = s->texture.format == SUP_TEXEL_RGBA16F ? 1e-3F : 0;
    for (uint32_t v = 0; v < count; v++) {
        sup_vec3 offset = sample(s, 0, v), normal = sample(s, 1, v);
        if (s->texture.axes == SUP_AXES_OBJECT) {
            offset = matrix_direction(matrix, offset);
            normal = sup_matrix_normal(matrix, normal);
        }
        assert_v3_near(dv3_round(dv3_offset(sup_matrix_point(matrix, rest[v]), offset)), points[v],
                       1e-5 + rounding * v3_length(offset));
        assert_v3_near(normal, normals[v], 1e-5 + rounding);
        largest = max_f(largest, v3_length(offset));
    }
    for (uint32_t v = 0; v < 2 * count; v++)
        memset(texel_at(s, (int)(v % 2), v / 2), UNTOUCHED, texel_size(s));
    for (size_t i = 0; i < sizeof s->pixels; i++)
        if (((const unsigned char *)s->pixels)[i] != UNTOUCHED)
            fail_msg("byte %zu belongs to no vertex, and was written", i);
    sheet_free(s);
    return largest;
}

static sup_transform askew(void) {
    return posed(v3(1, 2, 3), v3(20, 40, 60), v3(-1.2F, 1, 0.8F));
}

TEST(a_deformer_plays_in_every_layout_format_and_axes) {
    ledger book = {0};
    sup_world_def world = sup_world_def_default();
    world.allocator = ledger_allocator(&book);
    hose *h = hose_make(&world, SUP_DEFORM_DUAL_QUATERNION, 1);
    hose_start(h);
    hose_move(h, h->nodes[1], posed(v3(1, 0, 1.5F), v3(0, 60, 0), v3(1, 1, 1)));
    hose_move(h, h->root, askew());
    sup_matrix matrix = hose_matrix(h, h->nodes[0]);
    for (int variant = 0; variant < 16; variant++) {
        sup_texture_layout_def def = sup_texture_layout_def_default();
        def.kind = variant / 8;
        def.vertex_count = HOSE_VERTICES;
        def.positions = h->mesh.view.positions;
        def.uvs = h->def.uvs;
        def.allocator = world.allocator;
        sheet *s = sheet_make(&def, variant);
        long calls = book.calls;
        assert_ok(sup_deformer_read_texture, h->world, h->deformer, &s->texture);
        assert_int_equal(book.calls, calls);
        assert_above(
            assert_plays(s, &matrix, h->mesh.positions, h->points, h->normals, HOSE_VERTICES), 1);
    }
    hose_free(h);
}

TEST(a_jiggle_plays) {
    hose *h = hose_make(NULL, SUP_DEFORM_LINEAR, 1);
    sup_jiggle_def def = sup_jiggle_def_default();
    sup_jiggle jiggle;
    def.mesh = &h->mesh.view;
    def.node = h->root;
    def.transform = askew();
    assert_ok(sup_jiggle_create, h->world, &def, &jiggle);
    for (int i = 0; i < 6; i++)
        hose_move(h, h->root, sup_transform_at(0.02 * i, 0, 0));
    assert_ok(sup_jiggle_read, h->world, jiggle, (sup_buffer){&h->points->x, 0},
              (sup_buffer){&h->normals->x, 0});
    sup_matrix root = hose_matrix(h, h->root), own = sup_matrix_from_transform(&def.transform);
    sup_matrix matrix = sup_matrix_multiply(&root, &own);
    for (int variant = 0; variant < 4; variant++) {
        sheet *s = index_sheet(HOSE_VERTICES, variant);
        assert_ok(sup_jiggle_read_texture, h->world, jiggle, &s->texture);
        assert_above(
            assert_plays(s, &matrix, h->mesh.positions, h->points, h->normals, HOSE_VERTICES),
            0.01);
    }
    hose_free(h);
}

// Takes a body that has started, and whose pose puts its input's vertices at `posed_at`.
static void assert_body_plays(rig *r, const sup_vec3 *posed_at) {
    static sup_vec3 rest[MOST];
    rig_run(r, 0.5);
    rig_update(r, 0.4 * STEP);
    sup_topology now = rig_topology(r);
    uint32_t inputs = r->mesh.view.vertex_count;
    for (uint32_t v = 0; v < now.vertex_count; v++)
        rest[v] = v < inputs ? posed_at[v] : rest[now.split_from[v - inputs]];
    assert_true((now.vertex_count > inputs) == (r->def.tear > 0));
    sup_matrix matrix = sup_matrix_from_transform(&r->def.transform);
    for (int variant = 0; variant < 4; variant++) {
        sheet *s = index_sheet(now.max_vertex_count, variant);
        assert_ok(sup_soft_body_read_texture, r->world, r->body, &s->texture);
        assert_above(assert_plays(s, &matrix, rest, r->points, r->normals, now.vertex_count), 0.1);
    }
    rig_free(r);
}

TEST(every_kind_of_soft_body_plays) {
    test_mesh with_stray = grid_mesh(6, 6, 1, 1);
    with_stray.view.face_count -= 5; // which leaves a row of vertices unused
    rig rigs[] = {rig_make(with_stray, SUP_MATERIAL_COTTON),
                  rig_make(uv_sphere_mesh(8, 6, 0.5F), SUP_MATERIAL_COTTON),
                  rig_make(line_mesh(9, v3(1, 0, 0)), SUP_MATERIAL_COTTON),
                  rig_make_rigid(cube_mesh(1)), rig_make_clones(grid_mesh(3, 3, 1, 1), 0.1F, 0)};
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        rigs[i].def.transform = askew();
        rig_start(&rigs[i]);
        assert_body_plays(&rigs[i], rigs[i].mesh.positions);
    }
}

TEST(a_body_on_a_proxy_plays_its_full_mesh) {
    rig r = rig_make(grid_mesh(9, 9, 1, 1), SUP_MATERIAL_COTTON);
    test_mesh proxy = grid_mesh(4, 4, 1, 1);
    sup_soft_asset_def def = sup_soft_asset_def_default();
    def.mesh = &r.mesh.view;
    def.proxy = &proxy.view;
    assert_ok(sup_soft_asset_cook, &def, &r.asset);
    r.def.asset = r.asset;
    mesh_free(&proxy);
    r.def.pin = &first_row;
    rig_start(&r);
    assert_int_equal(rig_stats(&r).vertices, 16);
    assert_body_plays(&r, r.mesh.positions);
}

TEST(torn_vertices_count_from_those_they_split_from) {
    rig r = rig_make(grid_mesh(6, 6, 1, 1), SUP_MATERIAL_NONE);
    r.def.pin = &first_row;
    r.def.density = 1;
    r.def.stretch.stiffness = 30;
    r.def.tear = 1.05F;
    rig_start(&r);
    assert_body_plays(&r, r.mesh.positions);
}

TEST(a_skinned_body_counts_from_its_skin) {
    rig r = rig_make(grid_mesh(4, 4, 1, 1), SUP_MATERIAL_COTTON);
    sup_node joint;
    sup_node_def node = sup_node_def_default();
    node.transform = posed(v3(0, 1, 0), v3(0, 30, 0), v3(1, 1, 1));
    assert_ok(sup_node_create, r.world, &node, &joint);
    sup_skin_def skin = sup_skin_def_default();
    skin.mesh = &(sup_skinned_mesh){.vertex_count = 16, .positions = r.mesh.view.positions};
    skin.joint_count = 1;
    skin.joints = &joint;
    skin.inverse_binds = (sup_matrix[]){sup_matrix_identity()};
    assert_ok(sup_skin_create, r.world, &skin, &r.def.skin.source);
    r.def.pin = &first_row;
    rig_start(&r);
    sup_vec3 skinned[16];
    sup_matrix matrix = sup_matrix_from_transform(&node.transform);
    for (int v = 0; v < 16; v++)
        skinned[v] = dv3_round(sup_matrix_point(&matrix, r.mesh.positions[v]));
    assert_body_plays(&r, skinned);
}

TEST(half_floats_round_to_the_nearest_and_stay_finite) {
    static const float cases[][2] = {{1 + 0x1p-11F, 1},
                                     {1 + 0x3p-11F, 1 + 0x1p-9F},
                                     {-1 - 0x1.01p-11F, -1 - 0x1p-10F},
                                     {2 - 0x1p-12F, 2},
                                     {0x1p-25F, 0},
                                     {0x3p-25F, 0x1p-23F},
                                     {0x1.FFFp-15F, 0x1p-14F},
                                     {1e6F, 65504}};
    hose *h = hose_make(NULL, SUP_DEFORM_LINEAR, 1);
    sheet *s = index_sheet(HOSE_VERTICES, 1);
    s->texture.normals = NULL;
    hose_start(h);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        hose_move(h, h->nodes[1], sup_transform_at(cases[i][0], 0, HOSE_LENGTH));
        assert_ok(sup_deformer_read_texture, h->world, h->deformer, &s->texture);
        assert_near(sample(s, 0, HOSE_VERTICES - 1).x, cases[i][1], 0);
    }
    sheet_free(s);
    hose_free(h);
}

TEST(mistakes_are_named) {
    hose *h = hose_make(NULL, SUP_DEFORM_LINEAR, 1);
    sheet *s = index_sheet(100, 0);
    hose_start(h);
    sup_offset_texture bad[] = {s->texture, s->texture, s->texture, s->texture, s->texture};
    static const char *const texts[] = {"layout has 100 vertices", "size is 0", "layout is null",
                                        "format", "axes"};
    bad[1].size = 0;
    bad[2].layout = NULL;
    bad[3].format = 2;
    bad[4].axes = 2;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_fails(SUP_ERROR_INVALID_ARGUMENT, texts[i], sup_deformer_read_texture, h->world,
                     h->deformer, &bad[i]);
    s->texture.row_pitch = 159;
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "takes 160 bytes", sup_deformer_read_texture, h->world,
                 h->deformer, &s->texture);
    sheet_free(s);
    hose_free(h);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deformer_plays_in_every_layout_format_and_axes),
        cmocka_unit_test(a_jiggle_plays),
        cmocka_unit_test(every_kind_of_soft_body_plays),
        cmocka_unit_test(a_body_on_a_proxy_plays_its_full_mesh),
        cmocka_unit_test(torn_vertices_count_from_those_they_split_from),
        cmocka_unit_test(a_skinned_body_counts_from_its_skin),
        cmocka_unit_test(half_floats_round_to_the_nearest_and_stay_finite),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
