#include "soft/snapshot.h"

#include "collide/snapshot.h"
#include "core/hash.h"
#include "soft/anchors.h"
#include "soft/angles.h"
#include "soft/frame.h"
#include "soft/pieces/pieces.h"
#include "soft/pins.h"
#include "soft/rest.h"
#include "soft/rest_shapes.h"
#include "soft/skinned.h"
#include "soft/targets.h"
#include "soft/tear/cells.h"
#include "soft/tear/tearing.h"

static uint64_t digest_of(const sup_soft_asset *asset) {
    uint64_t digest = hash_word(asset->output_count, asset->edge_count);
    digest = sup_hash_bytes(digest, asset->positions, asset->vertex_count * sizeof(sup_vec3));
    digest = hash_block(digest, asset->row_vertices, asset->row_count * sizeof(sup_indices));
    for (int kind = 0; kind < SUP_BATCH_KINDS; kind++) {
        const sup_batches *batches = batches_of(asset, kind);
        size_t rows = (size_t)batches->count * sup_batch_kinds[kind].corners_each;
        digest = hash_block(digest, batches->corners, rows * sizeof(sup_indices));
    }
    return digest;
}

static void stream_build(sup_stream *s, sup_live_body *body) {
    const sup_soft_asset *piece = body->whole->piece;
    if (!body->mesh_digest)
        body->mesh_digest = hash_word(digest_of(body->whole), piece ? digest_of(piece) : 0);
    sup_stream_fixed(s, body->mesh_digest);
    sup_stream_fixed(s, body->serial);
    sup_stream_fixed(s, body->state_size);
    sup_stream_fixed(s, body->room.tears);
}

void sup_ties_stream(sup_stream *s, sup_ties *ties) {
    STREAM_FIELDS(s, ties->from, ties->count);
    STREAM_FIELDS(s, ties->frequency, ties->impulse);
    STREAM_ARRAY(s, ties->each, ties->count);
}

// Returns true if it keeps weights that differ. Those of torn vertices follow their originals'.
static bool stream_maps(sup_stream *s, sup_live_body *body) {
    bool is_rigid = body->whole->is_rigid;
    size_t size = (is_rigid ? body->whole->piece : body->whole)->vertex_count * sizeof(float);
    bool differs = sup_stream_setting(s, is_rigid ? body->pieces->pin : body->pins.weight, size);
    differs |=
        sup_stream_setting(s, is_rigid ? body->pieces->mass_share : body->pins.mass_share, size);
    if (is_rigid)
        STREAM(s, body->pins.weight[0]);
    return differs;
}

static void stream_rest_shapes(sup_stream *s, sup_live_body *body, bool with_angles) {
    sup_rest_shapes *all = body->rest_shapes;
    uint64_t digest = 0;
    for (uint32_t i = 0; all && i < all->count; i++)
        digest = hash_word(digest, all->shapes[i].keys.digest + 1 + !all->shapes[i].skin);
    for (sup_angle_kind kind = 0; s->from && kind < SUP_ANGLE_KINDS; kind++)
        body->angles[kind].targets = all ? all->angles[kind] : body->angles[kind].shapes;
    size_t start = sup_stream_begin_bound(s, digest);
    body->targets_stale |= !start;
    if (!start)
        return;
    for (uint32_t i = 0; all && i < all->count; i++) {
        sup_live_rest_shape *shape = &all->shapes[i];
        size_t size = shape->skin ? 0 : body->whole->info.input_vertices * sizeof(sup_vec3);
        STREAM(s, shape->skin_version);
        bool differs = sup_stream_setting(s, shape->positions, size);
        differs |= sup_stream_setting(s, &shape->keys.keys.count, sizeof shape->keys.keys.count);
        if (shape->keys.keys.count > 0)
            STREAM(s, shape->weight);
        else
            differs |= sup_stream_setting(s, &shape->weight, sizeof shape->weight);
        body->targets_stale |= differs;
    }
    for (sup_angle_kind kind = 0; all && with_angles && kind < SUP_ANGLE_KINDS; kind++)
        STREAM_ARRAY(s, all->angles[kind], body->asset->angles[kind].count);
    sup_stream_end_bound(s, start);
}

static void stream_state(sup_stream *s, sup_live_body *body) {
    sup_stream_bytes(s, body->sleep, body->sleep_size);
    STREAM(s, *body->state); // which says how many touches follow
    sup_stream_bytes(s, body->state + 1, sup_body_state_used(body) - sizeof *body->state);
    STREAM_FIELDS(s, body->carry.is_on, body->carry.felt);
    STREAM(s, body->carry.inertia.jumping_update);
    STREAM(s, body->island.substeps);
    STREAM(s, body->load_mass);
    STREAM_FIELDS(s, body->step.is_running, body->step.owes_velocity);
    STREAM_FIELDS(s, body->step.drag_loss, body->step.high);
    STREAM_FIELDS(s, body->stale, body->targets_stale);
    STREAM(s, body->overflows);
    body->may_have_yielded |= sup_stream_count(s, body->may_have_yielded);
    if (body->connector_count > 0)
        STREAM_ARRAY(s, body->tie_counts, body->room.vertices);

    sup_near *near = &body->near;
    STREAM(s, near->last_count);
    for (uint32_t i = 0; i < near->last_count; i++)
        STREAM_FIELDS(s, near->each[i].serial, near->each[i].moment);
}

static void stream_derived_numbers(sup_stream *s, sup_live_body *body) {
    STREAM(s, body->mass_center);
    STREAM_FIELDS(s, body->unit_mass, body->scale);
    STREAM(s, body->sealed_parts);
    STREAM_ARRAY(s, body->closed_parts, body->whole->info.closed_parts);
    STREAM_FIELDS(s, body->pins.any_tether, body->pins.any_tied);
    STREAM_FIELDS(s, body->demands, body->plan);
    STREAM_FIELDS(s, body->shape.spring_total, body->shape.fastest);
    if (body->pieces)
        STREAM_FIELDS(s, body->pieces->radius, body->pieces->easiest_turn);
}

static void stream_derived_arrays(sup_stream *s, sup_live_body *body) {
    const sup_soft_asset *asset = body->asset;
    float *numbers[] = {body->vertex_area,  body->air_area,     body->mass,
                        body->shape.spring, body->shape.damper, body->shape.elastic_limit};
    STREAM_ARRAY(s, body->rest, body->room.vertices);
    STREAM_ARRAY(s, body->target, body->room.vertices);
    STREAM_ARRAY(s, body->shape.rest, body->room.vertices);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        STREAM_ARRAY(s, numbers[i], body->room.vertices);
    STREAM_ARRAY(s, body->pins.tether, SUP_PATHS_EACH * asset->padded_count);
    STREAM_ARRAY(s, body->edge_area, asset->edge_count);
    STREAM_ARRAY(s, body->spring_rows, asset->row_count);
    STREAM_ARRAY(s, body->yield_rows, asset->row_count);
    STREAM_ARRAY(s, body->damper_rows, asset->row_count);
    STREAM_ARRAY(s, body->shear_limits, asset->angles[SUP_SHEAR].count);
    for (sup_angle_kind kind = 0; kind < SUP_ANGLE_KINDS; kind++) {
        STREAM_ARRAY(s, body->angles[kind].shapes, asset->angles[kind].count);
        STREAM_ARRAY(s, body->angles[kind].springs, asset->angles[kind].count);
        STREAM_ARRAY(s, body->angles[kind].elastic_limits, asset->angles[kind].count);
    }
    if (sup_stream_count(s, body->shape.is_scrap != NULL)) {
        body->shape.is_scrap = body->tearing->scraps.is_scrap;
        STREAM_ARRAY(s, body->tearing->scraps.is_scrap, asset->vertex_count);
    } else {
        body->shape.is_scrap = NULL;
    }
    sup_pieces *p = body->pieces;
    if (!p)
        return;
    sup_hull_stream(s, &p->hull);
    STREAM_ARRAY(s, p->beams, asset->edge_count);
    STREAM_ARRAY(s, p->face_centers, p->hull.face_count);
    STREAM_ARRAY(s, p->face_areas, p->hull.face_count);
}

// If pins are kept, so are their paths, which could not be found again without memory.
static void stream_paths(sup_stream *s, sup_live_body *body, bool is_repainted) {
    sup_paths *paths = &body->paths;
    size_t size = body->asset->padded_count * sizeof(float);
    size_t layers = sup_stream_count(s, max_u(paths->layers, paths->pin_count > 0));
    bool keeps_settings = s->keeps_settings;
    s->keeps_settings = is_repainted;
    sup_stream_setting(s, paths, offsetof(sup_paths, layers) + sizeof paths->layers);
    sup_stream_setting(s, paths->by_distance, layers * size);
    sup_stream_setting(s, paths->parent, layers * size);
    sup_stream_setting(s, paths->pin, layers * size);
    sup_stream_setting(s, body->pins.soft_rate, size);
    sup_stream_setting(s, body->pins.depth, size);
    sup_stream_setting(s, &body->pins.any_soft, sizeof body->pins.any_soft);
    s->keeps_settings = keeps_settings;
}

// Its arrays are just what its settings and its state give. Between a change and the step that
// takes it up, they still follow from values that are gone.
static bool is_up_to_date(const sup_live_body *body) {
    return body->stale == SUP_FRESH && !body->targets_stale && body->params.changed == 0;
}

static void derive_arrays(sup_live_body *body) {
    sup_rest_measure(body);
    sup_rest_weigh(body);
    sup_targets_update(body);
    sup_angles_limit_shear(body);
    sup_plan_tune(body);
}

// Derives again what follows from pins and masses that are not the snapshot's.
static void repaint(sup_live_body *body) {
    if (body->whole->is_rigid)
        sup_rigid_repaint(body);
    if (body->tearing)
        sup_pins_find_paths(body, body->tearing->search);
    sup_pins_remember_center(body, skinned_at_step(body));
    body_make_stale(body, SUP_STALE_MASSES);
}

// Most of a body's memory is derived, and seldom changes. A snapshot leaves that out if it can, and
// loading derives it again if what it follows from differs.
void sup_body_stream(sup_stream *s, sup_live_body *body) {
    bool was_up_to_date = is_up_to_date(body);
    bool has_arrays = sup_stream_count(s, !was_up_to_date);
    sup_matrix scale = frame_scale(body);
    uint32_t topology = body->tearing ? body->tearing->version : 0;
    stream_build(s, body);

    s->compares = true;
    s->differs = !was_up_to_date;
    sup_stream_params(s, &body->params);
    bool is_repainted = stream_maps(s, body);
    STREAM_FIELDS(s, body->demands, body->plan.substeps); // which the springs are tuned to
    s->compares = false;

    if (body->tearing)
        sup_tearing_stream(s, body);
    stream_state(s, body);
    stream_rest_shapes(s, body, has_arrays);
    stream_paths(s, body, is_repainted);
    if (body->pieces)
        sup_ties_stream(s, &body->pieces->pins);
    size_t numbers_at = s->at;
    stream_derived_numbers(s, body);
    if (has_arrays)
        stream_derived_arrays(s, body);
    if (!s->from)
        return;

    sup_matrix loaded = frame_scale(body);
    bool is_other = s->differs || !matrices_equal(&scale, &loaded) ||
                    (body->tearing && body->tearing->version != topology);
    if (!has_arrays && (is_other || body->rest_shapes || body->may_have_yielded)) {
        (is_other ? derive_arrays : sup_targets_update)(body);
        s->at = numbers_at; // some of which that has reset
        stream_derived_numbers(s, body);
    }
    if (body->pins.anchors)
        body->pins.anchors->tethers_stale = true;
    if (is_repainted)
        repaint(body);
}
