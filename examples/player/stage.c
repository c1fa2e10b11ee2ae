#include "stage.h"

#include "meshes.h"

#define CLAY 0xD8D2C8
#define SLATE 0x737E8F
#define THIN 0.004F // of the camera's radius: a line that has no thickness of its own

typedef struct node_role {
    bool is_simulated; // an object is drawn in place of its mesh
    bool is_container; // its mesh stands for a collider that keeps things in
    bool moves_a_mesh;
} node_role;

static sup_collider_def def_of_collider(const playback *p, sup_collider collider) {
    sup_collider_def def = sup_collider_def_default();
    CHECK(sup_collider_get_def, p->world, collider, &def);
    return def;
}

static void find_roles(const playback *p, node_role *roles) {
    for (uint32_t n = 0; n < p->node_count; n++)
        roles[n] =
            (node_role){.moves_a_mesh = sup_scene_node_at(p->scene, n)->mesh != SUP_NO_INDEX};
    const sup_scene_skin *skin;
    for (uint32_t i = 0; (skin = sup_scene_skin_at(p->scene, i)); i++)
        for (uint32_t j = 0; j < skin->joint_count; j++)
            roles[skin->joints[j]].moves_a_mesh = true;
    for (uint32_t n = p->node_count; n-- > 0;)
        if (sup_scene_node_at(p->scene, n)->parent != SUP_NO_INDEX)
            roles[sup_scene_node_at(p->scene, n)->parent].moves_a_mesh |= roles[n].moves_a_mesh;
    const sup_scene_object *object;
    for (uint32_t i = 0; (object = sup_scene_object_at(p->scene, i)); i++) {
        if (object->node == SUP_NO_INDEX)
            continue;
        roles[object->node].is_simulated |=
            object->mesh != SUP_NO_INDEX || object->piece_mesh != SUP_NO_INDEX;
        if (object->kind == SUP_OBJECT_COLLIDER)
            roles[object->node].is_container |=
                def_of_collider(p, playback_object(p, i).collider).inside;
    }
}

void stage_open(stage *s, playback *p, const char *path) {
    *s = (stage){p, .roles = NEW(node_role, p->node_count)};
    paints_load(&s->paints, p->scene, path);
    find_roles(p, s->roles);
}

void stage_close(stage *s) {
    paints_free(&s->paints);
    frame_free(&s->frame);
    free(s->roles);
}

static void add_soft_body(stage *s, showing *shown, sup_soft_body body) {
    sup_world *world = s->playback->world;
    shown->topology.size = sizeof shown->topology;
    CHECK(sup_soft_body_get_topology, world, body, &shown->topology);
    if (shown->mesh->line_count > 0) {
        sup_soft_body_stats stats = {.size = sizeof stats};
        CHECK(sup_soft_body_get_stats, world, body, &stats);
        shown->line_radius = fmaxf(shown->line_radius, stats.thickness);
    }
    vertex *v = mesh_begin(&s->frame, shown);
    CHECK(sup_soft_body_read, world, body, POSITIONS(v), NORMALS(v));
    mesh_finish(&s->frame, shown);
}

static void add_pieces(stage *s, const showing *shown, sup_body_mode mode, sup_soft_body body) {
    sup_topology clones = {.size = sizeof clones};
    CHECK(sup_soft_body_get_topology, s->playback->world, body, &clones);
    uint32_t count = mode == SUP_MODE_RIGID ? 1 : clones.vertex_count;
    sup_transform *transforms = NEW(sup_transform, count);
    CHECK(sup_soft_body_read_transforms, s->playback->world, body, transforms);
    for (uint32_t i = 0; i < count; i++)
        mesh_add_at(&s->frame, shown, &transforms[i]);
    free(transforms);
}

// A soft body, a jiggle or a deformer.
static void add_surface(stage *s, showing shown, const sup_scene_object *object,
                        sup_object_handles handles) {
    const playback *p = s->playback;
    const sup_scene_node *node = sup_scene_node_at(p->scene, object->node);
    bool has_pieces = object->piece_mesh != SUP_NO_INDEX;
    shown.mesh = sup_scene_mesh_at(p->scene, has_pieces ? object->piece_mesh : object->mesh);
    if (!shown.mesh || (node && node->hidden))
        return;
    shown.replaces_blank = !node || !node->has_chosen_color;
    for (uint32_t i = 0; i < shown.mesh->part_count; i++) {
        const sup_scene_material *material =
            sup_scene_material_at(p->scene, shown.mesh->parts[i].material);
        shown.replaces_blank &= !material || material_is_blank(material);
    }
    if (has_pieces) {
        add_pieces(s, &shown, object->mode, handles.soft_body);
    } else if (object->kind == SUP_OBJECT_SOFT_BODY) {
        add_soft_body(s, &shown, handles.soft_body);
    } else {
        vertex *v = mesh_begin(&s->frame, &shown);
        if (object->kind == SUP_OBJECT_JIGGLE)
            CHECK(sup_jiggle_read, p->world, handles.jiggle, POSITIONS(v), NORMALS(v));
        else
            CHECK(sup_deformer_read, p->world, handles.deformer, POSITIONS(v),
                  shown.mesh->normals ? NORMALS(v) : (sup_buffer){0}, (sup_buffer){0});
        mesh_finish(&s->frame, &shown);
    }
}

// A chain turns nodes, and meshes follow those. Only one that moves none is drawn, as its bones.
static void add_bare_chain(stage *s, const showing *shown, const sup_scene_object *object,
                           sup_chain chain) {
    for (uint32_t j = 0; j < object->joint_count; j++)
        if (s->roles[object->joints[j]].moves_a_mesh)
            return;
    sup_chain_stats stats = {.size = sizeof stats};
    CHECK(sup_chain_get_stats, s->playback->world, chain, &stats);
    sup_bone *bones = NEW(sup_bone, stats.bones);
    CHECK(sup_chain_read_bones, s->playback->world, chain, bones, NULL);
    for (const sup_bone *bone = bones; bone < bones + stats.bones; bone++) {
        float radius = fmaxf(bone->radius, shown->line_radius);
        frame_add_capsule(&s->frame, &shown->plain, narrow(bone->from), narrow(bone->to),
                          (float[]){radius, radius}, 4);
    }
    free(bones);
}

static void add_plane(frame *f, const sup_collider_def *def, const sup_matrix *place,
                      const camera *c) {
    sup_vec3 normal = scale(sup_matrix_normal(place, def->plane.normal), def->inside ? -1 : 1);
    sup_vec3 point =
        narrow(sup_matrix_point(place, scale(unit(def->plane.normal), def->plane.offset)));
    sup_vec3 focus = camera_focus(c);
    float drop = dot(sub(focus, point), normal) + c->radius / 1000; // so what lies flat on it shows
    sup_matrix under = axes_along(normal, sub(focus, scale(normal, drop)));
    if (dot(sub(camera_eye(c), point), normal) > 0)
        frame_add_square(f, &(paint){.shading = GROUND}, &under, GROUND_RADII * c->radius);
}

static void add_collider(stage *s, sup_collider collider, const camera *c) {
    sup_collider_def def = def_of_collider(s->playback, collider);
    sup_matrix node = playback_matrix(s->playback, def.node),
               own = sup_matrix_from_transform(&def.transform);
    sup_matrix place = sup_matrix_multiply(&node, &own);
    float size = fmaxf(length(place.x), fmaxf(length(place.y), length(place.z)));
    paint slate = paint_plain(SLATE);
    slate.is_cut_away = def.inside;
    if (def.shape == SUP_COLLIDER_PLANE) {
        add_plane(&s->frame, &def, &place, c);
    } else if (def.shape == SUP_COLLIDER_BOX) {
        sup_vec3 half = scale(def.box.size, 0.5F);
        float bevel = (def.inside ? 0.01F : 0.12F) * fminf(half.x, fminf(half.y, half.z));
        place.origin = sup_matrix_point(&place, def.box.center);
        frame_add_solid(&s->frame, &slate, &place, sub(half, vec3(bevel, bevel, bevel)),
                        (float[]){bevel, bevel}, 4);
    } else if (def.shape == SUP_COLLIDER_SPHERE) {
        sup_vec3 center = narrow(sup_matrix_point(&place, def.sphere.center));
        float radius = size * def.sphere.radius;
        frame_add_capsule(&s->frame, &slate, center, center, (float[]){radius, radius}, 12);
    } else if (def.shape == SUP_COLLIDER_CAPSULE) {
        float end = def.capsule.end_radius > 0 ? def.capsule.end_radius : def.capsule.radius;
        frame_add_capsule(&s->frame, &slate, narrow(sup_matrix_point(&place, def.capsule.from)),
                          narrow(sup_matrix_point(&place, def.capsule.to)),
                          (float[]){size * def.capsule.radius, size * end}, 8);
    }
}

// Supple makes the quads, sorted and turned to the camera.
static void add_sprites(stage *s, const paint *p, sup_emitter emitter,
                        const sup_particle_query *query, uint32_t most) {
    frame *f = &s->frame;
    vertex *v = frame_reserve(f, (size_t)4 * most, (size_t)6 * most);
    sup_particle_vertices made = {.size = sizeof made,
                                  .vertex_capacity = 4 * most,
                                  .index_capacity = 6 * most,
                                  .positions = POSITIONS(v),
                                  .normals = NORMALS(v),
                                  .colors = {v->color, sizeof *v},
                                  .indices = f->indices + f->index_count};
    *(p->shading == POINTS ? &made.sizes : &made.uvs) = (sup_buffer){v->uv, sizeof *v};
    CHECK(sup_emitter_read_vertices, s->playback->world, emitter, query, &made);
    f->vertex_count += made.vertex_count;
    frame_draw(f, p, f->vertex_count - made.vertex_count, made.index_count);
}

static void add_mesh_particles(stage *s, showing shown, sup_emitter emitter,
                               const sup_particle_query *query, uint32_t most) {
    sup_particle *particles = NEW(sup_particle, most);
    sup_particle_buffers buffers = sup_particle_buffers_of(particles, most);
    uint32_t count;
    CHECK(sup_emitter_read, s->playback->world, emitter, query, &buffers, &count);
    for (const sup_particle *p = particles; p < particles + count; p++) {
        sup_transform at = {{p->position.x, p->position.y, p->position.z},
                            p->orientation,
                            vec3(p->size, p->size, p->size)};
        shown.particle = p;
        mesh_add_at(&s->frame, &shown, &at);
    }
    free(particles);
}

static void add_emitter(stage *s, showing shown, const sup_scene_object *object,
                        sup_emitter emitter, const camera *c) {
    sup_emitter_stats stats = {.size = sizeof stats};
    CHECK(sup_emitter_get_stats, s->playback->world, emitter, &stats);
    sup_particle_query query = sup_particle_query_default();
    sup_matrix eye = camera_axes(c);
    query.transform = sup_transform_from_matrix(&eye);
    for (uint32_t state = 0; state < object->look_count; state++) {
        sup_particle_render render;
        CHECK(sup_emitter_get_render, s->playback->world, emitter, state, &render);
        query.states = 1U << state;
        query.order = render.sort;
        shown.mesh = sup_scene_mesh_at(s->playback->scene, object->looks[state].mesh);
        shown.plain = paint_plain(0xFFFFFF);
        shown.adds = render.blend == SUP_BLEND_ADD;
        if (render.as != SUP_AS_MESH) {
            paint p = paint_of_particles(&s->paints, &object->looks[state], &render);
            add_sprites(s, &p, emitter, &query, stats.capacity);
        } else if (shown.mesh) {
            add_mesh_particles(s, shown, emitter, &query, stats.capacity);
        }
    }
}

void stage_read(stage *s, const camera *c) {
    const playback *p = s->playback;
    frame_clear(&s->frame);
    showing shown = {
        .paints = &s->paints, .plain = paint_plain(CLAY), .line_radius = THIN * c->radius};
    for (uint32_t n = 0; n < p->node_count; n++) {
        const sup_scene_node *node = sup_scene_node_at(p->scene, n);
        showing own = shown;
        own.mesh = sup_scene_mesh_at(p->scene, node->mesh);
        own.is_cut_away = s->roles[n].is_container;
        if (own.mesh && !node->hidden && !s->roles[n].is_simulated)
            mesh_add_on_node(&s->frame, &own, p, n);
    }
    const sup_scene_object *object;
    for (uint32_t i = 0, painted = 0; (object = sup_scene_object_at(p->scene, i)); i++) {
        sup_object_handles handles = playback_object(p, i);
        shown.plain = paint_for_object(painted);
        switch (object->kind) {
        case SUP_OBJECT_SOFT_BODY:
        case SUP_OBJECT_JIGGLE:
        case SUP_OBJECT_DEFORMER:
            add_surface(s, shown, object, handles);
            painted++;
            break;
        case SUP_OBJECT_CHAIN:
            add_bare_chain(s, &shown, object, handles.chain);
            painted++;
            break;
        case SUP_OBJECT_EMITTER:
            add_emitter(s, shown, object, handles.emitter, c);
            break;
        case SUP_OBJECT_COLLIDER:
            if (object->shown)
                add_collider(s, handles.collider, c);
            break;
        default: // a connector has nothing to show
            break;
        }
    }
}
