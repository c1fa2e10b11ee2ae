// The fields of an emitter's record.
#include "core/math.h"
#include "scene/records.h"

static void walk_zone(sup_walk *w, sup_zone *zone) {
    sup_walk_choice(w, &zone->kind, SUP_ZONE_SPHERE);
    if (zone->kind == SUP_ZONE_NONE)
        return;
    sup_walk_choice(w, &zone->plane, SUP_PLANE_YZ);
    SUP_WALK(w, zone->center);
    if (w->place)
        zone->center = sup_matrix_point(w->place, dv3_round(zone->center));
    SUP_WALK(w, zone->size);
    SUP_WALK(w, zone->radius);
    SUP_WALK(w, zone->point_count);
    zone->points = sup_walk_array(w, zone->points, zone->point_count, sizeof(float[2]));
}

static void walk_curve(sup_walk *w, const float **curve, uint32_t *count, size_t width) {
    SUP_WALK(w, *count);
    *curve = sup_walk_array(w, *curve, *count, width * sizeof **curve);
}

static void walk_birth_map(sup_walk *w, sup_birth_map *map, uint32_t vertex_count) {
    sup_walk_map(w, &map->map);
    SUP_WALK(w, map->image.width);
    SUP_WALK(w, map->image.height);
    sup_walk_choice(w, &map->image.channels, 3);
    map->image.values =
        sup_walk_array(w, map->image.values, (uint64_t)map->image.width * map->image.height,
                       (map->image.channels ? map->image.channels : 1) * sizeof(float));
    sup_walk_floats(w, &map->image.uvs, vertex_count, 2);
}

// What a state may have its own of, besides the parameters.
static void walk_behaviour(sup_walk *w, sup_emitter_def *def) {
    sup_over_life *curves[] = {&def->orbit.radius, &def->spin, &def->size, &def->alpha};
    for (size_t i = 0; i < 4; i++)
        walk_curve(w, &curves[i]->curve, &curves[i]->point_count, 2);
    walk_curve(w, &def->color.curve, &def->color.point_count, 4);
    walk_zone(w, &def->region);
    sup_walk_bindings(w, SUP_DEF_EMITTER, &def->bindings, &def->binding_count);
}

static void walk_state(sup_walk *w, sup_particle_state *state) {
    uint32_t count = 0;
    while (state->params && state->params[count])
        count++;
    SUP_WALK(w, count);
    walk_expect(w, count < UINT32_MAX, "it claims more than it holds");
    const char **names = sup_walk_items(w, state->params, count + 1, sizeof *names);
    for (uint32_t i = 0; names && i < count; i++)
        names[i] = sup_walk_text(w, names[i]);
    state->params = names;
    sup_record whole;
    if (w->sink && state->def && w->status == SUP_OK) {
        w->status = sup_record_widen(SUP_RECORD_EMITTER, state->def, &whole, w->error);
        state->def = &whole.emitter;
    }
    SUP_WALK_EACH (sup_emitter_def, def, w, state->def, 1) {
        if (!w->sink)
            *def = sup_emitter_def_default();
        sup_walk_params(w, SUP_DEF_EMITTER, def);
        walk_behaviour(w, def);
    }
}

void sup_walk_events(sup_walk *w, sup_emitter_def *def) {
    SUP_WALK(w, def->event_count);
    SUP_WALK_EACH (sup_particle_event, event, w, def->events, def->event_count) {
        SUP_WALK(w, event->states);
        sup_walk_choice(w, &event->when, SUP_WHEN_OUTSIDE);
        SUP_WALK(w, event->value);
        sup_walk_bool(w, &event->kill);
        sup_walk_bool(w, &event->goes);
        SUP_WALK(w, event->go);
        walk_zone(w, &event->zone);
        sup_walk_id(w, SUP_RECORD_EMITTER, &event->spawn.emitter.id);
        SUP_WALK(w, event->spawn.part);
        SUP_WALK(w, event->spawn.count);
        SUP_WALK(w, event->spawn.rate);
        SUP_WALK(w, event->spawn.inherit_velocity);
        SUP_WALK(w, event->spawn.inherit_color);
    }
}

void sup_walk_emitter(sup_walk *w, sup_emitter_def *def) {
    walk_behaviour(w, def);
    sup_walk_place(w, &def->node, &def->transform);
    uint32_t vertex_count = sup_walk_mesh(w, &def->shape.mesh);
    sup_walk_id(w, SUP_RECORD_SKIN, &def->shape.skin.id);
    SUP_WALK(w, def->burst_count);
    SUP_WALK_EACH (sup_burst, burst, w, def->bursts, def->burst_count) {
        SUP_WALK(w, burst->time);
        SUP_WALK(w, burst->count);
    }
    SUP_WALK(w, def->collides_with);
    sup_walk_colliders(w, &def->colliders, &def->collider_count);
    sup_birth_map *maps[] = {&def->maps.rate, &def->maps.speed, &def->maps.size, &def->maps.color};
    for (size_t i = 0; i < 4; i++)
        walk_birth_map(w, maps[i], vertex_count);
    sup_walk_choice(w, &def->state_count, SUP_MAX_PARTICLE_STATES - 1);
    w->own.extent = def->state_count + 1;
    SUP_WALK_EACH (sup_particle_state, state, w, def->states, def->state_count)
        walk_state(w, state);
    sup_walk_events(w, def);
}
