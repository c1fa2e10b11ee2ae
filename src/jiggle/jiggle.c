// Makes a jiggle: its parameters, its memory and its maps.
#include "jiggle/jiggle.h"

#include "core/error.h"
#include "core/kernels.h"
#include "core/maps.h"
#include "core/weld.h"
#include "inertia/params.h"
#include "jiggle/gpu.h"
#include <string.h>

#define ROW(field, type) SUP_ROW(sup_jiggle_def, field, type)
#define CURVE (SUP_KEYABLE | SUP_PARAM_MAPPED)

// clang-format off
static const sup_param rows[] = {
    {ROW(frequency, FLOAT), CURVE, "Hz", 0, 1000, {4}, NULL,
     "At which each vertex swings about its animated place: the tightness"},
    {ROW(damping_ratio, FLOAT), CURVE, "", 0, 100, {0.2F}, NULL,
     "Of that swing; 1 returns without overshoot"},
    {ROW(keep_length, FLOAT), CURVE, "", 0, 1, {1}, NULL,
     "1 keeps each vertex's distance from the pivot, as a pendulum does, and 0 leaves it free"},
    {ROW(pivot, VEC3), SUP_KEYABLE, "m", -1e9F, 1e9F, {0}, NULL, "In the space of its node"},
    {ROW(mask, FLOAT), CURVE, "", 0, 100, {1}, NULL, "Scales the offset that is shown"},
    {ROW(max_offset, FLOAT), CURVE, "m", 0, 1e9F, {0}, NULL,
     "The farthest that a vertex goes from its place, before the mask; 0 is no limit. It follows the node's scale"},
    {ROW(gravity_scale, FLOAT), CURVE, "", -100, 100, {0}, NULL, "Multiplies the world's gravity"},
    SUP_INERTIA_ROWS(sup_jiggle_def),
};
// clang-format on

const sup_def_table sup_jiggle_table = {"sup_jiggle_def",
                                        sizeof(sup_jiggle_def),
                                        SUP_SIZE_THROUGH(sup_jiggle_def, bindings),
                                        offsetof(sup_jiggle_def, transform),
                                        SUP_ROWS(rows),
                                        0};

static const sup_jiggle_kernels *const kernels[SUP_ISA_COUNT] =
    SUP_KERNELS_BY_ISA(sup_jiggle_kernels);

static bool find_place(const void *jiggle, uint32_t vertex, sup_vec3 *place) {
    *place = ((const sup_live_jiggle *)jiggle)->rest[vertex];
    return true;
}

static sup_status weigh(const void *object, const sup_map *map, float *weights, sup_error *error) {
    const sup_live_jiggle *jiggle = object;
    const sup_map_domain domain = {"the mesh", "vertices", jiggle->count,
                                   jiggle,     find_place, .depths = jiggle->depths};
    sup_pool scratch = sup_pool_make(&jiggle->pool.allocator);
    float *given;
    sup_status status = sup_map_weigh(&domain, map, &scratch, &given, error);
    if (status == SUP_OK) {
        memcpy(weights, given, jiggle->count * sizeof *weights);
        sup_weld_values(jiggle->welded, jiggle->count, weights);
    }
    sup_pool_free(&scratch);
    return status;
}

sup_status sup_jiggle_take_binding(sup_live_jiggle *jiggle, const sup_binding *binding, double time,
                                   sup_error *error) {
    SUP_REQUIRE(binding, error);
    const sup_param *param = sup_def_find(&sup_jiggle_table, binding->param);
    bool tunes = param && (param->offset == offsetof(sup_jiggle_def, frequency) ||
                           param->offset == offsetof(sup_jiggle_def, damping_ratio));
    if (tunes && binding->map && !jiggle->oscillators) {
        jiggle->oscillators = SUP_TAKE(&jiggle->pool, sup_oscillator_row, jiggle_rows(jiggle));
        jiggle->pool.failed = false; // it may be tried again
        if (!jiggle->oscillators)
            return SUP_FAIL_MEMORY(error);
    }
    if (jiggle->gpu && binding->map)
        jiggle->gpu->has_new_weights = true;
    sup_map_resolver maps = {weigh, jiggle, jiggle_rows(jiggle) * SUP_LANES};
    return sup_driven_bind(&jiggle->params, binding, time, &maps, &jiggle->pool.allocator, error);
}

// From the pivot, in the pose that it is made in.
static void measure_depths(sup_live_jiggle *jiggle) {
    const sup_vec3 *places =
        jiggle->skin ? sup_live_skin_now(jiggle->skin)->positions : jiggle->rest;
    sup_vec3 pivot = jiggle->def.pivot;
    // A mount that is held stands at its goal, where the pivot's node has yet to arrive.
    sup_matrix mount = sup_matrix_from_transform(&jiggle->mount->local), undo;
    if (jiggle->mount->parent)
        mount = sup_matrix_multiply(&jiggle->mount->parent->matrix, &mount);
    mount.origin = dv3_sub(mount.origin, jiggle_pivot(jiggle));
    if (jiggle->pivot_node != jiggle->mount && sup_matrix_invert(&mount, &undo))
        pivot = dv3_round(undo.origin);
    float farthest = 1e-30F;
    for (uint32_t v = 0; v < jiggle->count; v++) {
        jiggle->depths[v] = v3_distance(places[jiggle->welded[v]], pivot);
        farthest = max_f(jiggle->depths[v], farthest);
    }
    for (uint32_t v = 0; v < jiggle->count; v++)
        jiggle->depths[v] /= farthest;
}

static bool has_seam(const sup_live_jiggle *jiggle) {
    for (uint32_t v = 0; v < jiggle->count; v++)
        if (jiggle->welded[v] != v)
            return true;
    return false;
}

sup_status sup_jiggle_build(sup_live_jiggle *jiggle, sup_isa isa, double time, sup_error *error) {
    const sup_jiggle_def *def = &jiggle->def;
    size_t count = jiggle_rows(jiggle);
    jiggle->kernels = kernels[isa];
    jiggle->state_size =
        sizeof *jiggle->state + count * (sizeof *jiggle->rows + 2 * sizeof *jiggle->places);
    jiggle->sleep = sup_pool_take(&jiggle->pool, 1, sizeof *jiggle->sleep + jiggle->state_size);
    jiggle->depths = SUP_TAKE(&jiggle->pool, float, count *SUP_LANES);
    if (jiggle->skin && has_seam(jiggle))
        jiggle->posed = SUP_TAKE(&jiggle->pool, sup_vec3, jiggle->count);
    if (jiggle->pool.failed)
        return SUP_FAIL_MEMORY(error);
    jiggle->state = (sup_jiggle_state *)(jiggle->sleep + 1);
    jiggle->inertia.state = &jiggle->state->inertia;
    jiggle->rows = (sup_jiggle_row *)(jiggle->state + 1);
    jiggle->places = (sup_vector_row *)(jiggle->rows + count);
    jiggle->extras = jiggle->places + count;
    for (uint32_t v = 0; v < jiggle->count; v++)
        lane_put_vec3(SUP_CELL_AT(jiggle->places, xyz, v), jiggle->rest[v]);
    measure_depths(jiggle);
    jiggle->params.changed = UINT64_MAX;
    if (def->binding_count > 0)
        SUP_REQUIRE(def->bindings, error);
    for (uint32_t i = 0; i < def->binding_count; i++)
        SUP_TRY(sup_jiggle_take_binding(jiggle, &def->bindings[i], time, error));
    return SUP_OK;
}
