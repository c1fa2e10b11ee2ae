// Shares a skinned mesh's surface among its joints, and covers each one's part with capsules.
#include "cook/capsules/skeleton.h"

#include "cook/capsules/cover.h"
#include "cook/capsules/samples.h"
#include "core/error.h"
#include "core/float_mode.h"
#include "core/math.h"
#include "pose/skin.h"

enum { MOST_JOINTS = 65536, LEAST_SAMPLES = 16, OWN_POINTS = 512, NEAR_POINTS = 512 };

#define NO_JOINT UINT32_MAX
#define INSIDE_COST 0.25F // beside 1 for outside, so four fifths of the surface end up inside
#define AIR_WEIGHT 4.0F   // of a point in the air beside one on the surface: it keeps bulges low
#define NEAR 1.8F         // times the reach of a joint's part: what its capsules might run into

#define ROW(field, type) SUP_ROW(sup_capsule_fit_def, field, type), 0

// clang-format off
static const sup_param rows[] = {
    {ROW(scale, FLOAT), "", 0.01F, 100, {1}, NULL, "Multiplies the radii"},
    {ROW(min_share, FLOAT), "", 0, 1, {0.006F}, NULL,
     "A joint with less of the outer surface gets no capsule, and its parent covers its part"},
    {ROW(tolerance, FLOAT), "", 0, 1, {0.001F}, NULL,
     "A joint gets another capsule if that lowers its mean error by this much of the mesh's size"},
    {ROW(max_capsules, UINT), "", 1, SUP_MOST_COVER_CAPSULES, {3}, NULL, "For each joint"},
};
// clang-format on

const sup_def_table sup_capsule_fit_table = {"sup_capsule_fit_def",
                                             sizeof(sup_capsule_fit_def),
                                             SUP_SIZE_THROUGH(sup_capsule_fit_def, allocator),
                                             0,
                                             SUP_ROWS(rows),
                                             0};

typedef struct joint_share {
    uint32_t shown;    // samples on the outer surface: its own, and those given to it
    uint32_t children; // that have yet to give theirs
    uint32_t holder;   // the joint whose capsules cover its part, or NO_JOINT
} joint_share;

typedef struct fitter {
    sup_capsule_fit_def def;
    sup_skin_samples samples;
    joint_share *shares;
    uint32_t *order; // children before their parents
    sup_cover_point *points;
    uint32_t point_count;
} fitter;

static sup_status check_joints(const sup_capsule_fit_def *def, sup_error *error) {
    for (uint32_t i = 0; i < def->joint_count; i++) {
        const sup_matrix *m = &def->inverse_binds[i];
        if (!v3_is_finite(matrix_scales(m)) || !v3_is_finite(dv3_round(m->origin)))
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "inverse bind %u is not finite", i);
        if (def->parents && (def->parents[i] < -1 || def->parents[i] >= (int32_t)def->joint_count))
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                            "the parent of joint %u is %g; expected -1, or a joint below %u", i,
                            (double)def->parents[i], def->joint_count);
    }
    return SUP_OK;
}

static sup_status check(const sup_capsule_fit_def *def, sup_error *error) {
    SUP_REQUIRE(def->mesh, error);
    SUP_REQUIRE(def->triangles, error);
    SUP_REQUIRE(def->inverse_binds, error);
    SUP_TRY(sup_allocator_check(&def->allocator, error));
    if (def->triangle_count == 0)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH, "triangle_count is 0; expected 1 or more");
    if (def->mesh->vertex_count > SUP_MAX_MESH_VERTICES ||
        def->triangle_count > SUP_MAX_MESH_CORNERS / 3 || def->joint_count > MOST_JOINTS)
        return SUP_FAIL(error, SUP_ERROR_LIMIT,
                        "there are %u vertices, %u triangles and %u joints; the limits are %u, %u "
                        "and %u",
                        def->mesh->vertex_count, def->triangle_count, def->joint_count,
                        SUP_MAX_MESH_VERTICES, SUP_MAX_MESH_CORNERS / 3, (uint32_t)MOST_JOINTS);
    for (uint32_t i = 0; i < 3 * def->triangle_count; i++)
        if (def->triangles[i] >= def->mesh->vertex_count)
            return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                            "triangle %u uses vertex %u, but there are %u vertices", i / 3,
                            def->triangles[i], def->mesh->vertex_count);
    SUP_TRY(sup_skin_check(def->mesh, def->joint_count, false, error));
    return check_joints(def, error);
}

static uint32_t parent_of(const fitter *f, uint32_t joint) {
    return f->def.parents ? (uint32_t)f->def.parents[joint] : NO_JOINT;
}

static sup_status order_joints(fitter *f, sup_error *error) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < f->def.joint_count; i++)
        if (parent_of(f, i) != NO_JOINT)
            f->shares[parent_of(f, i)].children++;
    for (uint32_t i = 0; i < f->def.joint_count; i++)
        if (f->shares[i].children == 0)
            f->order[count++] = i;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t parent = parent_of(f, f->order[i]);
        if (parent != NO_JOINT && --f->shares[parent].children == 0)
            f->order[count++] = parent;
    }
    for (uint32_t i = 0; i < f->def.joint_count; i++)
        if (f->shares[i].children > 0)
            return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "joint %u is its own ancestor", i);
    return SUP_OK;
}

static void share_surface(fitter *f) {
    sup_skin_sample *samples = f->samples.items;
    uint32_t shown = 0;
    for (uint32_t i = 0; i < f->samples.count; i++) {
        f->shares[samples[i].joint].shown += samples[i].views != 0;
        shown += samples[i].views != 0;
    }
    uint32_t least = max_u((uint32_t)(f->def.min_share * (float)shown), LEAST_SAMPLES);
    for (uint32_t i = 0; i < f->def.joint_count; i++) {
        uint32_t joint = f->order[i], parent = parent_of(f, joint);
        if (f->def.left_out && f->def.left_out[joint])
            f->shares[joint].shown = 0;
        if (f->shares[joint].shown < least && parent != NO_JOINT)
            f->shares[parent].shown += f->shares[joint].shown;
    }
    for (uint32_t i = f->def.joint_count; i-- > 0;) {
        uint32_t joint = f->order[i], parent = parent_of(f, joint);
        bool passes_on = parent != NO_JOINT && !(f->def.left_out && f->def.left_out[joint]);
        uint32_t above = passes_on ? f->shares[parent].holder : NO_JOINT;
        f->shares[joint].holder = f->shares[joint].shown >= least ? joint : above;
    }
    for (uint32_t i = 0; i < f->samples.count; i++)
        samples[i].joint = f->shares[samples[i].joint].holder;
}

// A ball about one joint's samples.
typedef struct part {
    uint32_t joint, count;
    sup_vec3 middle;
    float reach;
} part;

static part find_part(const fitter *f, uint32_t joint) {
    const sup_skin_sample *first = f->samples.items, *end = first + f->samples.count;
    part own = {.joint = joint, .reach = 1e-9F};
    sup_dvec3 sum = {0};
    for (const sup_skin_sample *sample = first; sample < end; sample++) {
        if (sample->joint == joint) {
            sum = dv3_offset(sum, sample->point);
            own.count++;
        }
    }
    own.middle = dv3_round(dv3_scale(sum, 1.0 / own.count));
    for (const sup_skin_sample *sample = first; sample < end; sample++)
        if (sample->joint == joint)
            own.reach = max_f(own.reach, v3_distance(sample->point, own.middle));
    return own;
}

static bool is_near(const part *own, const sup_skin_sample *sample) {
    return sample->views && v3_distance(sample->point, own->middle) < NEAR * own->reach;
}

static void add_point(fitter *f, const part *own, sup_vec3 at, float outside, float inside) {
    f->points[f->point_count++] = (sup_cover_point){
        v3_scale(v3_sub(at, own->middle), 1 / own->reach), outside, INSIDE_COST * inside};
}

// Some point in the open air over a sample. Without these, a ball would do to fit a flat patch.
static sup_vec3 air_over(const fitter *f, const part *own, const sup_skin_sample *sample) {
    uint32_t random = f->point_count * 0x9E3779B9U, view = (random >> 8) % SUP_VIEWS;
    while (!(sample->views >> view & 1))
        view = (view + 7) % SUP_VIEWS;
    float height = f->samples.clearance + (float)(random >> 24) / 512 * own->reach;
    return v3_add_scaled(sample->point, sup_view_direction(view), height);
}

// Whether the next of `count` things is among `wanted` that are evenly spaced.
static bool is_picked(uint32_t *tally, uint32_t wanted, uint32_t count) {
    *tally += min_u(wanted, count);
    if (*tally < count)
        return false;
    *tally -= count;
    return true;
}

static void gather_points(fitter *f, const part *own) {
    const sup_skin_sample *first = f->samples.items, *end = first + f->samples.count;
    uint32_t near_count = 0, own_tally = 0, near_tally = 0;
    for (const sup_skin_sample *sample = first; sample < end; sample++)
        near_count += is_near(own, sample);
    float own_cost = 1 / (float)min_u(own->count, OWN_POINTS);
    float near_cost = max_f((float)near_count / NEAR_POINTS, 1) / (float)own->count;
    f->point_count = 0;
    for (const sup_skin_sample *sample = first; sample < end; sample++) {
        bool is_own = sample->joint == own->joint;
        if (is_own && is_picked(&own_tally, OWN_POINTS, own->count))
            add_point(f, own, sample->point, own_cost, sample->views ? own_cost : 0);
        if (!is_near(own, sample) || !is_picked(&near_tally, NEAR_POINTS, near_count))
            continue;
        add_point(f, own, air_over(f, own, sample), 0, AIR_WEIGHT * near_cost);
        if (!is_own)
            add_point(f, own, sample->point, 0, near_cost);
    }
}

static sup_fitted_capsule in_joint_space(const fitter *f, const part *own,
                                         const sup_cover_capsule *capsule) {
    const sup_matrix *inverse_bind = &f->def.inverse_binds[own->joint];
    // A collider's radius follows the largest scale of its joint, which is the least of these.
    sup_vec3 scales = matrix_scales(inverse_bind), ends[2];
    float scale = min_f(scales.x, min_f(scales.y, scales.z)) * own->reach * f->def.scale;
    for (int i = 0; i < 2; i++)
        ends[i] = dv3_round(sup_matrix_point(
            inverse_bind, v3_add_scaled(own->middle, capsule->ends[i], own->reach)));
    return (sup_fitted_capsule){own->joint, ends[0], ends[1], capsule->radii[0] * scale,
                                capsule->radii[1] * scale};
}

static sup_status prepare(fitter *f, sup_pool *pool, sup_error *error) {
    f->shares = SUP_TAKE(pool, joint_share, f->def.joint_count);
    f->order = SUP_TAKE(pool, uint32_t, f->def.joint_count);
    f->points = SUP_TAKE(pool, sup_cover_point, OWN_POINTS + 2 * NEAR_POINTS);
    if (pool->failed)
        return SUP_FAIL_MEMORY(error);
    SUP_TRY(order_joints(f, error));
    SUP_TRY(sup_sample_skin(&f->def, pool, &f->samples, error));
    share_surface(f);
    return SUP_OK;
}

static uint32_t cover_joints(fitter *f, sup_fitted_capsule *capsules, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t joint = 0; joint < f->def.joint_count; joint++) {
        if (f->shares[joint].holder != joint)
            continue;
        part own = find_part(f, joint);
        gather_points(f, &own);
        sup_cover cover = sup_find_cover(f->points, f->point_count, f->def.max_capsules,
                                         f->def.tolerance * f->samples.size / own.reach);
        for (uint32_t i = 0; i < cover.count; i++, count++)
            if (count < capacity)
                capsules[count] = in_joint_space(f, &own, &cover.capsules[i]);
    }
    return count;
}

sup_status sup_fit_capsules(const sup_capsule_fit_def *def, sup_fitted_capsule *capsules,
                            uint32_t capacity, uint32_t *count, sup_error *error) {
    fitter f = {0};
    SUP_REQUIRE(count, error);
    if (capacity > 0)
        SUP_REQUIRE(capsules, error);
    SUP_TRY(sup_def_adopt(&sup_capsule_fit_table, def, &f.def, error));
    SUP_TRY(check(&f.def, error));
    sup_pool pool = sup_pool_make(&f.def.allocator);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = prepare(&f, &pool, error);
    if (status == SUP_OK)
        *count = cover_joints(&f, capsules, capacity);
    sup_pool_free(&pool);
    return leave_with(host_mode, status);
}
