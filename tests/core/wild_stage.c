// The meshes, places and motion of a random scene.
#include "rig.h"
#include "wild_scene.h"

static test_mesh plain_mesh(whims *w, const char *owner) {
    static const char *const names[] = {"fine grid", "triangles", "icosphere", "uv sphere",
                                        "cube",      "line",      "quad",      "segment"};
    switch (whim(w, owner, "mesh", 0.85) ? (int)whim_among(w, names, COUNT_OF(names)) : -1) {
    case 0:
        return grid_mesh(12, 12, 0.3F, 0.3F);
    case 1:
        return triangle_sheet_mesh(5, 6, 1, 1, 0.3F);
    case 2:
        return icosphere_mesh(1, 0.5F);
    case 3:
        return uv_sphere_mesh(7, 5, 0.5F);
    case 4:
        return cube_mesh(1);
    case 5:
        return line_mesh(10, v3(1, 0.1F, 0));
    case 6:
        return grid_mesh(2, 2, 1, 1);
    case 7:
        return line_mesh(2, v3(1, 0, 0));
    default:
        return grid_mesh(5, 5, 1, 1);
    }
}

static void scale_mesh(test_mesh *mesh, sup_vec3 by) {
    for (sup_vec3 *p = mesh->positions; p < mesh->positions + mesh->view.vertex_count; p++)
        *p = v3(p->x * by.x, p->y * by.y, p->z * by.z);
}

test_mesh wild_mesh(wild_scene *s, whims *w, const char *owner) {
    test_mesh mesh = plain_mesh(w, owner);
    uint32_t count = mesh.view.vertex_count;
    if (whim(w, owner, "mesh has a sliver", 0.1)) {
        uint32_t v = whim_below(w, count - 1);
        float gap = (float)whim_magnitude(w, 1e-7, 1e-2);
        mesh.positions[v] = v3_lerp(mesh.positions[v + 1], mesh.positions[v], gap);
        whim_note(w, " of %g at vertex %u", gap, v);
    }
    if (whim(w, owner, "mesh is crumpled", 0.05))
        for (uint32_t v = 0; v < count; v++)
            mesh.positions[v].y = (float)whim_between(w, -0.5, 0.5);
    if (whim(w, owner, "mesh is squashed", 0.1)) {
        float by[3] = {1, 1, 1}, share = (float)whim_magnitude(w, 1e-8, 0.1);
        by[whim_below(w, 3)] = share < 1e-7F ? 0 : share;
        scale_mesh(&mesh, v3_load(by));
        whim_note(w, " by (%g %g %g)", by[0], by[1], by[2]);
    }
    if (whim(w, owner, "mesh is scaled", 0.15)) {
        float by = (float)whim_magnitude(w, 1e-5, 1e3);
        scale_mesh(&mesh, v3_all(by));
        whim_note(w, " by %g", by);
    }
    for (uint32_t v = 0; v < count; v++)
        s->extent = fmax(s->extent, v3_length(mesh.positions[v]));
    return mesh;
}

static sup_vec3 any_scale(whims *w) {
    static const float ends[] = {0, 1e-9F, 1e9F, -1};
    uint32_t kind = whim_below(w, 8);
    float size = kind == 0
                     ? ends[whim_below(w, COUNT_OF(ends))]
                     : (float)(kind < 3 ? whim_magnitude(w, 1e-4, 1e4) : whim_magnitude(w, 0.2, 5));
    float scale[3] = {size, size, size};
    if (whim_below(w, 3) == 0)
        scale[whim_below(w, 3)] = 1;
    if (whim_below(w, 4) == 0)
        scale[whim_below(w, 3)] *= -1;
    whim_note(w, " scale (%g %g %g)", scale[0], scale[1], scale[2]);
    return v3_load(scale);
}

static sup_vec3 any_place(whims *w) {
    return whim_vector(w,
                       whim_below(w, 4) ? whim_magnitude(w, 0.1, 10) : whim_magnitude(w, 10, 1e6));
}

static sup_vec3 any_turn(whims *w) {
    return whim_vector(w, whim_magnitude(w, 10, 1e4));
}

sup_transform wild_transform(whims *w, const char *owner, double height) {
    sup_transform t = sup_transform_at(0, height, 0);
    if (whim(w, owner, "is moved", 0.4))
        t.position = dv3_offset(t.position, whim_vector(w, 0.5));
    if (whim(w, owner, "is turned", 0.4))
        t.rotation = sup_quat_from_euler(whim_vector(w, 180));
    if (whim(w, owner, "has a", 0.08))
        t.scale = any_scale(w);
    return t;
}

static void animate(wild_scene *s, whims *w, const char *owner, sup_node node) {
    static const struct {
        const char *name;
        sup_property property;
        sup_vec3 (*draw)(whims *);
    } kinds[] = {{"travels", SUP_PROPERTY_POSITION, any_place},
                 {"turns", SUP_PROPERTY_EULER, any_turn},
                 {"grows", SUP_PROPERTY_SCALE, any_scale}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!whim(w, owner, kinds[i].name, 0.08))
            continue;
        sup_vec3 values[WHIM_KEYS] = {v3_all(kinds[i].property == SUP_PROPERTY_SCALE)};
        float times[WHIM_KEYS];
        for (int k = 1; k < WHIM_KEYS; k++)
            values[k] = kinds[i].draw(w);
        sup_channel channel = {node, kinds[i].property, whim_keys(w, times, &values->x)};
        sup_clip_def def = sup_clip_def_default();
        def.channels = &channel;
        def.channel_count = 1;
        assert_ok(sup_clip_create, s->world, &def, &(sup_clip){0});
    }
    if (whim(w, owner, "follows a path", 0.03)) {
        sup_dvec3 points[3] = {{0, 0, 0}};
        for (int i = 1; i < 3; i++)
            points[i] = dv3_offset(points[0], any_place(w));
        sup_path_def def = sup_path_def_default();
        def.points = points;
        def.point_count = 3;
        def.speed = (float)whim_magnitude(w, 0.1, 1000);
        def.closed = def.align = whim_below(w, 2);
        whim_note(w, " at %g m/s, %s", def.speed, def.closed ? "closed and aligned" : "open");
        assert_ok(sup_node_set_path, s->world, node, &def);
    }
}

static void plan_act(wild_act *act, whims *w) {
    static const char *const names[WILD_DEEDS] = {
        "moves", "teleports", "resizes", "teleports and resizes", "suspends", "resets all"};
    act->deed = whim_among(w, names, WILD_DEEDS);
    act->update = 1 + whim_below(w, WILD_STEPS / 2);
    act->node = whim_below(w, 2) ? 0 : whim_below(w, WILD_NODES);
    whim_note(w, " node %u in update %u", act->node, act->update);
    act->transform = sup_transform_identity();
    if (act->deed != WILD_RESIZE && act->deed <= WILD_TELEPORT_AND_RESIZE) {
        act->transform.position = dv3_offset(act->transform.position, any_place(w));
        if (whim_below(w, 2))
            act->transform.rotation = sup_quat_from_euler(whim_vector(w, 180));
    }
    if (act->deed == WILD_RESIZE || act->deed == WILD_TELEPORT_AND_RESIZE)
        act->transform.scale = any_scale(w);
}

static void make_world(wild_scene *s, whims *w) {
    sup_world_def def = sup_world_def_default();
    // Keys are timed in steps, so the rate is drawn ahead of the rest.
    if (whim(w, "world", "steps at", 0.3)) {
        const sup_param *row = sup_param_find(SUP_DEF_WORLD, "step_rate");
        def.step_rate =
            clamp_f((float)whim_magnitude(w, row->min / 4, row->max * 4), row->min, row->max);
        whim_note(w, " %g Hz", def.step_rate);
    }
    float rate = def.step_rate;
    s->step = 1.0 / rate;
    s->update = whim(w, "world", "is updated every 0.7 steps", 0.25) ? 0.7 * s->step : s->step;
    w->quiet_time = s->update * WILD_STEPS / 2;
    draw_params(w, "world", SUP_DEF_WORLD, "", &def, &s->weather);
    if (def.step_rate != rate)
        whim_note(w, "\n  (step_rate is put back)");
    def.step_rate = rate;
    def.bindings = s->weather.bindings;
    def.binding_count = s->weather.binding_count;
    assert_ok(sup_world_create, &def, &s->world);
}

void wild_stage_make(wild_scene *s, whims *w) {
    static const char *const nodes[WILD_NODES] = {"node 0", "node 1", "node 2"};
    static const char *const acts[WILD_ACTS] = {"act 0", "act 1", "act 2", "act 3"};
    make_world(s, w);
    for (int n = 0; n < WILD_NODES; n++) {
        sup_node_def def = sup_node_def_default();
        def.parent = n == 1 ? s->nodes[0] : def.parent;
        def.transform = s->set[n] = wild_transform(w, nodes[n], 0);
        assert_ok(sup_node_create, s->world, &def, &s->nodes[n]);
        animate(s, w, nodes[n], s->nodes[n]);
    }
    for (int i = 0; i < WILD_ACTS; i++)
        if (whim(w, "host", acts[i], 0.25))
            plan_act(&s->acts[i], w);
}

// Each fails only for an object that is not there.
static void reset_all(const wild_scene *s) {
    for (int i = 0; i < WILD_BODIES; i++)
        sup_soft_body_reset(s->world, s->bodies[i].handle, NULL);
    for (int i = 0; i < 2; i++)
        sup_chain_reset(s->world, s->chains[i].handle, NULL);
    sup_jiggle_reset(s->world, s->jiggle, NULL);
}

static void perform(wild_scene *s, const wild_act *act) {
    sup_node node = s->nodes[act->node];
    sup_transform *set = &s->set[act->node];
    if (act->deed == WILD_RESIZE || act->deed == WILD_TELEPORT_AND_RESIZE)
        set->scale = act->transform.scale;
    if (act->deed != WILD_RESIZE && act->deed <= WILD_TELEPORT_AND_RESIZE)
        *set = (sup_transform){act->transform.position, act->transform.rotation, set->scale};
    if (act->deed == WILD_MOVE || act->deed == WILD_RESIZE)
        assert_ok(sup_node_set_transform, s->world, node, set);
    else if (act->deed == WILD_SUSPEND_AND_RESUME)
        assert_ok(sup_node_set_suspended, s->world, node, true);
    else if (act->deed == WILD_RESET)
        reset_all(s);
    else
        assert_ok(sup_node_teleport, s->world, node, set);
}

void wild_stage_act(wild_scene *s, uint32_t update) {
    for (const wild_act *act = s->acts; act < s->acts + WILD_ACTS; act++) {
        if (act->update == update)
            perform(s, act);
        if (act->deed == WILD_SUSPEND_AND_RESUME && act->update + 3 == update)
            assert_ok(sup_node_set_suspended, s->world, s->nodes[act->node], false);
    }
}
