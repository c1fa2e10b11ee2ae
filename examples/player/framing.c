#include "framing.h"

#define DEFAULT_FOV 32.0F // degrees
#define LOOK_AHEAD 4.0    // s at most
#define DEVIATIONS 2.2F   // of a cloud of particles, so that a few strays do not count

enum { SAMPLES = 12 };

typedef struct box {
    float low[3], high[3];
} box;

sup_vec3 framing_followed(const playback *p) {
    const sup_scene_object *object;
    for (uint32_t i = 0;
         p->view->follow != SUP_NO_INDEX && (object = sup_scene_object_at(p->scene, i)); i++) {
        if (object->kind != SUP_OBJECT_SOFT_BODY || object->node != p->view->follow)
            continue;
        sup_soft_body_stats stats = {.size = sizeof stats};
        CHECK(sup_soft_body_get_stats, p->world, playback_object(p, i).soft_body, &stats);
        return narrow(stats.center);
    }
    sup_node node = p->view->follow == SUP_NO_INDEX ? (sup_node){0} : p->nodes[p->view->follow];
    return narrow(playback_matrix(p, node).origin);
}

// Added light is lost on a pale backdrop, and particles alone show best in the dark too.
bool framing_is_dark(const playback *p) {
    if (p->view->backdrop != SUP_BACKDROP_AUTO)
        return p->view->backdrop == SUP_BACKDROP_DARK;
    bool has_particles = false, has_others = false, adds = false;
    const sup_scene_object *object;
    for (uint32_t i = 0; (object = sup_scene_object_at(p->scene, i)); i++) {
        has_others |= object->kind < SUP_OBJECT_EMITTER;
        for (uint32_t state = 0; state < object->look_count; state++) {
            sup_particle_render render;
            CHECK(sup_emitter_get_render, p->world, playback_object(p, i).emitter, state, &render);
            has_particles = true;
            adds |= render.blend == SUP_BLEND_ADD;
        }
    }
    return adds || (has_particles && !has_others);
}

static void take_in(box *b, const frame *f, const draw *d, sup_vec3 travel) {
    for (int k = 0; k < 3; k++) {
        double low = INFINITY, high = -INFINITY, mean = 0, square = 0;
        for (uint32_t i = 0; i < d->index_count; i++) {
            sup_vec3 at =
                sub(f->vertices[d->first_vertex + f->indices[d->first_index + i]].position, travel);
            double x = k == 0 ? at.x : k == 1 ? at.y : at.z;
            low = fmin(low, x);
            high = fmax(high, x);
            mean += x / d->index_count;
            square += x * x / d->index_count;
        }
        double reach = d->paint.shading >= SPRITES
                           ? DEVIATIONS * sqrt(fmax(square - mean * mean, 0))
                           : INFINITY;
        b->low[k] = fminf(b->low[k], (float)fmax(low, mean - reach));
        b->high[k] = fmaxf(b->high[k], (float)fmin(high, mean + reach));
    }
}

static box look_ahead(stage *s, const camera *c) {
    playback *p = s->playback;
    box b = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    sup_vec3 start = framing_followed(p);
    for (int i = 0; i <= SAMPLES; i++) {
        playback_advance(p, i ? fmin(p->view->duration, LOOK_AHEAD) / SAMPLES : 0);
        stage_read(s, c);
        for (uint32_t d = 0; d < s->frame.draw_count; d++)
            if (s->frame.draws[d].paint.shading != GROUND)
                take_in(&b, &s->frame, &s->frame.draws[d], sub(framing_followed(p), start));
    }
    playback_rewind(p, 0);
    return b.low[0] <= b.high[0] ? b : (box){{-1, 0, -1}, {1, 1, 1}};
}

static bool is_all_planar(const sup_scene *scene) {
    uint32_t i = 0;
    while (sup_scene_object_at(scene, i) && sup_scene_object_at(scene, i)->planar)
        i++;
    return i > 0 && !sup_scene_object_at(scene, i);
}

camera framing_choose(stage *s) {
    const sup_scene_view *view = s->playback->view;
    camera c = {.target = view->target,
                .distance = 1,
                .fov = (view->fov > 0 ? view->fov : DEFAULT_FOV) * PI / 180};
    if (!is_all_planar(s->playback->scene)) {
        c.yaw = 0.52F;
        c.pitch = 0.32F;
    }
    if (!view->has_position || !view->has_target) {
        box b = look_ahead(s, &c);
        sup_vec3 low = vec3(b.low[0], b.low[1], b.low[2]),
                 high = vec3(b.high[0], b.high[1], b.high[2]);
        sup_vec3 center = scale(add(low, high), 0.5F);
        c.target = view->has_target ? view->target : center;
        float reach = length(sub(high, center)) + length(sub(center, c.target));
        c.distance = fmaxf(reach, 1e-3F) / tanf(c.fov / 2);
    }
    if (view->has_position) {
        sup_vec3 back = sub(view->position, c.target);
        c.yaw = atan2f(back.x, back.z);
        c.pitch = asinf(unit(back).y);
        c.distance = fmaxf(length(back), 1e-3F);
    }
    c.radius = c.distance * tanf(c.fov / 2);
    return c;
}
