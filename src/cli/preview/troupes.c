#include "cli/preview/troupes.h"

#include "io/model/image.h"
#include <stdlib.h>

// Pixels across a built-in sprite, and across each variant of one that is a sheet.
#define SPRITE_SIDE 256
#define VARIANT_SIDE 128

struct cli_loaded_sprite {
    const io_particle_state *look;
    pv_sprite *sprite;
};

static bool share_a_sheet(const io_particle_state *a, const io_particle_state *b) {
    return a->image == b->image && (a->image != IO_NONE || a->render.sprite == b->render.sprite) &&
           a->render.frames.columns == b->render.frames.columns &&
           a->render.frames.rows == b->render.frames.rows;
}

static bool look_alike(const io_particle_state *a, const io_particle_state *b) {
    const sup_particle_render *p = &a->render, *q = &b->render;
    return share_a_sheet(a, b) && a->mesh == b->mesh && p->as == q->as && p->blend == q->blend &&
           p->sort == q->sort && p->flat == q->flat && p->aspect == q->aspect &&
           p->stretch == q->stretch;
}

static io_pixels read_pixels(const cli_looks *looks, const io_particle_state *look) {
    io_pixels pixels;
    sup_error error;
    if (look->image != IO_NONE) {
        const io_image *image = &looks->stage->images[look->image];
        if (io_decode_image(image->data, image->size, &pixels, &error))
            return pixels;
        io_say(looks->log, IO_WARNING, "the preview draws a built-in sprite for %s: %s",
               image->name, error.message);
    }
    uint32_t columns = sup_sprite_columns(look->render.sprite);
    uint32_t side = columns > 1 ? VARIANT_SIDE * columns : SPRITE_SIDE;
    pixels = (io_pixels){side, side, io_allocate((size_t)side * side, 4)};
    sup_sprite_draw(look->render.sprite, side, pixels.rgba, NULL);
    return pixels;
}

static const pv_sprite *load_sprite(cli_troupes *troupes, const cli_looks *looks,
                                    const io_particle_state *look) {
    for (uint32_t i = 0; i < troupes->sprite_count; i++)
        if (share_a_sheet(troupes->sprites[i].look, look))
            return troupes->sprites[i].sprite;
    io_pixels pixels = read_pixels(looks, look);
    pv_sprite *sprite = pv_sprite_create(pixels.rgba, pixels.width, pixels.height,
                                         look->render.frames.columns, look->render.frames.rows);
    free(pixels.rgba);
    *IO_APPEND(troupes->sprites, troupes->sprite_count) = (struct cli_loaded_sprite){look, sprite};
    return sprite;
}

static void dress_mesh(cli_troupe *troupe, cli_looks *looks, io_arena *arena) {
    const io_mesh *mesh = troupe->look->mesh;
    pv_part *parts = IO_ARENA_NEW(arena, pv_part, mesh->part_count);
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        const pv_material *own = cli_looks_material(looks, mesh->parts[i].material);
        parts[i] = (pv_part){mesh->parts[i].first_triangle, mesh->parts[i].triangle_count,
                             own ? own : cli_looks_plain(looks, 0xFFFFFF)};
    }
    troupe->faces = (pv_mesh){.vertex_count = mesh->vertex_count,
                              .positions = mesh->positions,
                              .normals = cli_normals_of(arena, mesh),
                              .colors = mesh->colors,
                              .triangles = mesh->triangles,
                              .parts = parts,
                              .part_count = mesh->part_count};
    memcpy(troupe->faces.uvs, mesh->uvs, sizeof mesh->uvs);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        troupe->radius = pv_max(pv_length(pv_load3(mesh->positions + 3 * i)), troupe->radius);
}

static float tallest_aspect(const cli_troupe *troupe, const io_recording *recording) {
    float aspect = 1;
    for (uint32_t k = 0; k < recording->frame_count; k++) {
        io_pass_frame(recording);
        aspect = pv_max(cli_troupe_render(troupe, &troupe->emitter->frames[k]).aspect, aspect);
    }
    return aspect;
}

static bool dress(cli_troupes *troupes, cli_troupe *troupe, cli_looks *looks) {
    const sup_particle_render *render = &troupe->look->render;
    if (render->as == SUP_AS_MESH) {
        dress_mesh(troupe, looks, &troupes->arena);
        return true;
    }
    troupe->sprite = load_sprite(troupes, looks, troupe->look);
    if (!troupe->sprite)
        return false;
    troupe->radius = pv_sprite_radius(troupe->sprite);
    if (render->as == SUP_AS_SPRITE || render->as == SUP_AS_TRIANGLE)
        troupe->radius *= tallest_aspect(troupe, troupes->recording);
    return true;
}

static uint32_t count_peak(const cli_troupe *troupe, const io_recording *recording) {
    uint32_t peak = 0;
    for (uint32_t k = 0; k < recording->frame_count; k++) {
        io_pass_frame(recording);
        const io_particle_frame *frame = &troupe->emitter->frames[k];
        uint32_t count = 0;
        for (uint32_t i = 0; frame->count > peak && i < frame->count; i++)
            count += cli_troupe_has(troupe, &frame->particles[i]);
        peak = count > peak ? count : peak;
    }
    return peak;
}

static bool stay_alike(const io_recording *recording, const io_recorded_emitter *emitter,
                       uint32_t a, uint32_t b) {
    bool are_alike = look_alike(&emitter->states[a], &emitter->states[b]);
    for (uint32_t k = 0; are_alike && a != b && k < recording->frame_count; k++) {
        io_pass_frame(recording);
        const io_particle_outline *now = emitter->frames[k].outlines;
        are_alike = !now || (now[a].aspect == now[b].aspect && now[a].stretch == now[b].stretch);
    }
    return are_alike;
}

// Of the states from `first` on that look as it does.
static cli_troupe gather_troupe(const io_recording *recording, const io_recorded_emitter *emitter,
                                uint32_t first) {
    cli_troupe troupe = {.emitter = emitter, .look = &emitter->states[first]};
    for (uint32_t s = first; s < emitter->state_count; s++)
        troupe.states |= (uint32_t)stay_alike(recording, emitter, first, s) << s;
    return troupe;
}

bool cli_troupes_init(cli_troupes *troupes, const io_recording *recording, cli_looks *looks) {
    *troupes = (cli_troupes){.recording = recording};
    for (uint32_t e = 0; e < recording->emitter_count; e++) {
        uint32_t taken = 0;
        for (uint32_t s = 0; s < recording->emitters[e].state_count; s++) {
            if (taken >> s & 1)
                continue;
            cli_troupe troupe = gather_troupe(recording, &recording->emitters[e], s);
            taken |= troupe.states;
            troupe.peak = count_peak(&troupe, recording);
            if (troupe.peak == 0)
                continue;
            if (!dress(troupes, &troupe, looks))
                return false;
            *IO_APPEND(troupes->items, troupes->count) = troupe;
        }
    }
    return true;
}

void cli_troupes_free(cli_troupes *troupes) {
    for (uint32_t i = 0; i < troupes->sprite_count; i++)
        pv_sprite_destroy(troupes->sprites[i].sprite);
    free(troupes->sprites);
    free(troupes->items);
    io_arena_free(&troupes->arena);
}
