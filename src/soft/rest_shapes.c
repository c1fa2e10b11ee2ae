#include "soft/rest_shapes.h"

#include "core/error.h"
#include "core/points.h"
#include "core/strided.h"
#include "pose/live_skin.h"
#include "soft/detail.h"
#include "soft/frame.h"

static const sup_param weight_param = {
    .name = "rest_shape.weight", .flags = SUP_KEYABLE, .unit = "", .max = 1};

static sup_status check_count(const sup_live_body *body, uint32_t count, sup_error *error) {
    uint32_t expected = body->asset->info.input_vertices;
    if (body->asset->is_rigid)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "a rigid body cannot have a rest_shape");
    if (count != expected)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                        "rest_shape has %u vertices; expected %u, as the body's mesh has", count,
                        expected);
    return SUP_OK;
}

static sup_status take_positions(const sup_live_body *body, const sup_rest_shape *given,
                                 const sup_registry *skins, sup_pool *pool,
                                 sup_live_rest_shape *shape, sup_error *error) {
    if (!given->positions.data == !given->skin.id)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "a rest shape needs either positions or a skin");
    if (given->positions.data) {
        SUP_TRY(check_count(body, given->vertex_count, error));
        return sup_points_copy(given->positions, given->vertex_count, "rest_shape", pool,
                               &shape->positions, error);
    }
    SUP_TRY(sup_live_skin_find(skins, given->skin, &shape->skin, error));
    shape->skin->users++;
    shape->positions = shape->skin->at_step.positions;
    return check_count(body, shape->skin->mesh.vertex_count, error);
}

static sup_status copy_shapes(const sup_live_body *body, const sup_rest_shape *given,
                              uint32_t count, const sup_registry *skins, sup_rest_shapes *all,
                              sup_error *error) {
    all->shapes = SUP_TAKE(&all->pool, sup_live_rest_shape, count);
    for (sup_angle_kind kind = 0; kind < SUP_ANGLE_KINDS; kind++)
        all->angles[kind] = SUP_TAKE(&all->pool, sup_angle_shape, body->asset->angles[kind].count);
    if (all->pool.failed)
        return SUP_FAIL_MEMORY(error);
    all->count = count;
    for (uint32_t i = 0; i < count; i++) {
        sup_live_rest_shape *shape = &all->shapes[i];
        SUP_TRY(take_positions(body, &given[i], skins, &all->pool, shape, error));
        SUP_TRY(sup_value_copy(&weight_param, &given[i].weight, &all->pool, &shape->keys,
                               &shape->weight, error));
    }
    return SUP_OK;
}

sup_status sup_rest_shapes_set(sup_live_body *body, const sup_rest_shape *shapes, uint32_t count,
                               const sup_registry *skins, double time, sup_error *error) {
    sup_rest_shapes *all = NULL;
    SUP_TRY(sup_detail_check(body, error));
    if (count > 0) {
        SUP_REQUIRE(shapes, error);
        all = SUP_NEW_OWNER(&body->pool.allocator, sup_rest_shapes);
        sup_status status =
            all ? copy_shapes(body, shapes, count, skins, all, error) : SUP_FAIL_MEMORY(error);
        if (status != SUP_OK) {
            sup_rest_shapes_free(all);
            return status;
        }
    }
    sup_rest_shapes_free(body->rest_shapes);
    body->rest_shapes = all;
    body->targets_stale = true;
    sup_rest_shapes_follow(body, time);
    return SUP_OK;
}

static sup_status find(const sup_live_body *body, uint32_t index, sup_live_rest_shape **shape,
                       sup_error *error) {
    uint32_t count = body->rest_shapes ? body->rest_shapes->count : 0;
    if (index >= count)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "there is no rest shape %u: the body has %u",
                        index, count);
    *shape = &body->rest_shapes->shapes[index];
    return SUP_OK;
}

sup_status sup_rest_shapes_set_weight(sup_live_body *body, uint32_t index, float weight,
                                      sup_error *error) {
    sup_live_rest_shape *shape;
    SUP_TRY(find(body, index, &shape, error));
    SUP_TRY(sup_param_check(&weight_param, &weight, error));
    body->targets_stale |= weight != shape->weight;
    shape->weight = weight;
    shape->keys.keys.count = 0;
    return SUP_OK;
}

sup_status sup_rest_shapes_set_positions(sup_live_body *body, uint32_t index, sup_array positions,
                                         sup_error *error) {
    sup_live_rest_shape *shape;
    uint32_t count = body->asset->info.input_vertices;
    SUP_TRY(find(body, index, &shape, error));
    if (shape->skin)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "rest shape %u follows a skin", index);
    SUP_TRY(sup_points_check(positions, count, "rest_shape", error));
    for (uint32_t i = 0; i < count; i++)
        shape->positions[i] = array_vec3(positions, i);
    body->targets_stale = true;
    return SUP_OK;
}

void sup_rest_shapes_follow(sup_live_body *body, double time) {
    for (uint32_t i = 0; body->rest_shapes && i < body->rest_shapes->count; i++) {
        sup_live_rest_shape *shape = &body->rest_shapes->shapes[i];
        float weight = shape->weight;
        if (shape->keys.keys.count > 0)
            sup_track_sample(&shape->keys, time, &weight);
        weight = clamp_f(weight, 0, 1);
        uint64_t version = shape->skin ? shape->skin->version : 0;
        body->targets_stale |=
            weight != shape->weight || (weight > 0 && version != shape->skin_version);
        shape->weight = weight;
        shape->skin_version = version;
    }
}

void sup_rest_shapes_blend(sup_live_body *body) {
    const sup_soft_asset *asset = body->asset;
    sup_matrix scale = frame_scale(body);
    for (uint32_t i = 0; i < body->rest_shapes->count; i++) {
        const sup_live_rest_shape *shape = &body->rest_shapes->shapes[i];
        // Where the shape stands makes no difference, and far away it would cost digits.
        sup_vec3 shift = sup_asset_vertex_among(asset, 0, shape->positions, asset->positions[0]);
        for (uint32_t v = 0; shape->weight > 0 && v < asset->vertex_count; v++) {
            sup_vec3 place = sup_asset_vertex_among(asset, v, shape->positions, shift);
            sup_vec3 offset = matrix_direction(&scale, v3_sub(place, asset->positions[v]));
            body->target[v] = with_w(v3_add_scaled(xyz(body->target[v]), offset, shape->weight),
                                     body->target[v].w);
        }
    }
}

void sup_rest_shapes_free(sup_rest_shapes *all) {
    if (!all)
        return;
    for (uint32_t i = 0; i < all->count; i++)
        if (all->shapes[i].skin)
            all->shapes[i].skin->users--;
    sup_pool_free(&all->pool);
}
