#include "scene/values.h"
#include "core/track.h"

#include "core/def.h"
#include <string.h>

// Null for none.
static const sup_param *walk_param_name(sup_walk *w, sup_def_kind kind, const char *name) {
    name = sup_walk_text(w, name);
    const sup_param *param = sup_param_find(kind, name);
    if (!param && w->status == SUP_OK)
        w->status =
            SUP_FAIL(w->error, SUP_ERROR_UNSUPPORTED,
                     "Supple %s has no parameter \"%s\"; a later version may", sup_version(), name);
    return param;
}

void sup_walk_params(sup_walk *w, sup_def_kind kind, void *def) {
    uint32_t count = 0;
    while (sup_param_at(kind, count))
        count++;
    SUP_WALK(w, count);
    for (uint32_t i = 0; i < count; i++) {
        const sup_param *param =
            walk_param_name(w, kind, w->sink ? sup_param_at(kind, i)->name : NULL);
        if (!param)
            return;
        float value[3] = {0};
        sup_param_read(param, def, value);
        sup_walk_words(w, value, param_width(param) * sizeof *value);
        if (w->status == SUP_OK)
            w->status = sup_param_check(param, value, w->error);
        if (w->status != SUP_OK)
            return;
        sup_param_write(param, def, value);
    }
}

void sup_walk_bindings(sup_walk *w, sup_def_kind kind, const sup_binding **bindings,
                       uint32_t *count) {
    SUP_WALK(w, *count);
    SUP_WALK_EACH (sup_binding, binding, w, *bindings, *count) {
        const sup_param *param = walk_param_name(w, kind, binding->param);
        if (!param)
            return;
        binding->param = param->name;
        sup_walk_value(w, &binding->to, param_width(param));
        sup_walk_map(w, &binding->map);
        if (binding->map)
            sup_walk_value(w, &binding->from, param_width(param));
    }
}

void sup_walk_transform(sup_walk *w, sup_transform *transform) {
    SUP_WALK(w, transform->position);
    SUP_WALK(w, transform->rotation);
    SUP_WALK(w, transform->scale);
    if (w->status == SUP_OK)
        w->status = sup_transform_check(transform, w->error);
}

void sup_walk_matrices(sup_walk *w, const sup_matrix **matrices, uint32_t count) {
    SUP_WALK_EACH (sup_matrix, matrix, w, *matrices, count) {
        SUP_WALK(w, matrix->x);
        SUP_WALK(w, matrix->y);
        SUP_WALK(w, matrix->z);
        SUP_WALK(w, matrix->origin);
    }
}

void sup_walk_place(sup_walk *w, sup_node *node, sup_transform *transform) {
    sup_walk_id(w, SUP_RECORD_NODE, &node->id);
    node->id = node->id ? node->id : w->root;
    sup_walk_transform(w, transform);
}

void sup_walk_nodes(sup_walk *w, const sup_node **nodes, uint32_t count) {
    SUP_WALK_EACH (sup_node, node, w, *nodes, count)
        sup_walk_id(w, SUP_RECORD_NODE, &node->id);
}

void sup_walk_colliders(sup_walk *w, const sup_collider **colliders, uint32_t *count) {
    SUP_WALK(w, *count);
    sup_collider *list = sup_walk_items(w, *colliders, *count, sizeof *list);
    uint32_t kept = 0;
    for (uint32_t i = 0; list && i < *count; i++) {
        sup_walk_id(w, SUP_RECORD_COLLIDER, &list[i].id);
        if (list[i].id)
            list[kept++] = list[i];
    }
    *colliders = list;
    *count = kept;
}

void sup_walk_keys(sup_walk *w, sup_keys *keys, uint32_t width) {
    SUP_WALK(w, keys->count);
    if (keys->count == 0)
        return;
    sup_walk_choice(w, &keys->interpolation, SUP_INTERPOLATION_HERMITE);
    sup_walk_bool(w, &keys->loop);
    keys->times = sup_walk_array(w, keys->times, keys->count, sizeof(float));
    keys->values =
        sup_walk_array(w, keys->values, (uint64_t)keys->count * width,
                       (keys->interpolation == SUP_INTERPOLATION_HERMITE ? 3 : 1) * sizeof(float));
}

void sup_walk_value(sup_walk *w, sup_value *value, uint32_t width) {
    sup_keys *keys = &value->keys;
    sup_walk_words(w, value->constant, width * sizeof *value->constant);
    sup_walk_keys(w, keys, width);
    if (w->start == 0 || !keys->times)
        return;
    // Whole turns of a loop are left out, since large times would leave its period few digits.
    double delay = w->start, first = keys->times[0];
    if (keys->loop)
        delay = sup_wrap_time(first + delay, first, keys->times[keys->count - 1]) - first;
    float *times = SUP_TAKE(w->pool, float, keys->count);
    for (uint32_t k = 0; times && k < keys->count; k++)
        times[k] = (float)(keys->times[k] + delay);
    if (!times)
        sup_walk_fail(w, SUP_ERROR_OUT_OF_MEMORY, NULL);
    keys->times = times;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than SUP_MAX_MAP_NESTING
static void walk_maps(sup_walk *w, const sup_map **maps, uint32_t count, uint32_t level) {
    walk_expect(w, level <= SUP_MAX_MAP_NESTING, "its maps are nested too deep");
    SUP_WALK_EACH (sup_map, map, w, *maps, count) {
        sup_walk_choice(w, &map->kind, SUP_MAP_MAX);
        sup_walk_bool(w, &map->invert);
        SUP_WALK(w, map->count);
        if (map->kind == SUP_MAP_VALUES) {
            sup_walk_floats(w, &map->values, map->count, 1);
        } else if (map->kind == SUP_MAP_VERTICES) {
            map->vertices = sup_walk_array(w, map->vertices, map->count, sizeof(uint32_t));
        } else if (map->kind == SUP_MAP_DEPTH) {
            map->curve = sup_walk_array(w, map->curve, map->count, sizeof(float[2]));
        } else if (map->kind >= SUP_MAP_MULTIPLY) {
            walk_maps(w, &map->maps, map->count, level + 1);
        } else {
            SUP_WALK(w, map->from);
            SUP_WALK(w, map->to);
            SUP_WALK(w, map->radius);
        }
    }
}

void sup_walk_map(sup_walk *w, const sup_map **map) {
    walk_maps(w, map, 1, 0);
}

uint32_t sup_walk_mesh(sup_walk *w, const sup_mesh **mesh) {
    SUP_WALK_EACH (sup_mesh, m, w, *mesh, 1) {
        SUP_WALK(w, m->vertex_count);
        sup_walk_floats(w, &m->positions, m->vertex_count, 3);
        sup_walk_floats(w, &m->normals, m->vertex_count, 3);
        SUP_WALK(w, m->face_count);
        SUP_WALK(w, m->face_size);
        m->face_sizes = sup_walk_array(w, m->face_sizes, m->face_count, sizeof(uint32_t));
        uint64_t corners =
            m->face_sizes ? 0 : (uint64_t)m->face_count * (m->face_size ? m->face_size : 3);
        for (uint32_t f = 0; m->face_sizes && f < m->face_count; f++)
            corners += m->face_sizes[f];
        m->indices = sup_walk_array(w, m->indices, corners, sizeof(uint32_t));
        walk_expect(w, m->positions.data && (m->indices || m->face_count == 0),
                    "a mesh lacks its positions or its faces");
    }
    return *mesh ? (*mesh)->vertex_count : 0;
}
