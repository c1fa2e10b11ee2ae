#include "cli/preview/cast.h"

#include "cli/preview/bones.h"
#include "preview/shapes.h"
#include <stdlib.h>

_Static_assert(PV_UV_SETS == IO_MAX_UV_SETS, "every UV set can be drawn");

#define WHITE 0xFFFFFF
#define CLAY 0xD8D2C8
#define SLATE 0x737E8F

typedef struct casting {
    cli_cast *cast;
    uint32_t colored_bodies;
} casting;

// What a mesh's parts wear when they have no material, or always.
typedef struct fallback {
    const pv_material *material;
    bool always;
} fallback;

static bool has_vertex_colors(const io_mesh *mesh) {
    for (size_t i = 0; mesh->colors && i < 4 * (size_t)mesh->vertex_count; i++)
        if (mesh->colors[i] != 1)
            return true;
    return false;
}

static fallback choose_fallback(casting *c, const cli_actor *actor) {
    cli_looks *looks = &c->cast->looks;
    if (has_vertex_colors(actor->source))
        return (fallback){cli_looks_plain(looks, WHITE), false};
    bool needs_color =
        actor->kind == CLI_ACTOR_BODY && !looks->stage->nodes[actor->node].has_chosen_color;
    for (uint32_t i = 0; needs_color && i < actor->source->part_count; i++) {
        const pv_material *material = cli_looks_material(looks, actor->source->parts[i].material);
        needs_color = !material || cli_is_blank(material);
    }
    uint32_t color = needs_color ? cli_body_color(c->colored_bodies++) : CLAY;
    return (fallback){cli_looks_plain(looks, color), needs_color};
}

static void dress(casting *c, cli_actor *actor) {
    const io_mesh *mesh = actor->source;
    fallback plain = choose_fallback(c, actor);
    pv_part *faces = IO_ARENA_NEW(&c->cast->arena, pv_part, mesh->part_count);
    pv_part *rods = IO_ARENA_NEW(&c->cast->arena, pv_part, mesh->part_count);
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        const io_part *part = &mesh->parts[i];
        const pv_material *material = cli_looks_material(&c->cast->looks, part->material);
        if (!material || plain.always)
            material = plain.material;
        faces[i] = (pv_part){part->first_triangle, part->triangle_count, material};
        rods[i] = (pv_part){part->first_line * PV_ROD_TRIANGLES,
                            part->line_count * PV_ROD_TRIANGLES, material};
    }
    actor->faces.parts = faces;
    actor->rods.parts = rods;
    actor->faces.part_count = actor->rods.part_count = mesh->part_count;
}

// Gives each vertex of a rod the values of the end that it belongs to.
static float *spread_over_rods(io_arena *arena, const io_mesh *mesh, const float *values,
                               size_t components) {
    if (!values)
        return NULL;
    size_t count = (size_t)mesh->line_count * PV_ROD_VERTICES;
    float *spread = IO_ARENA_NEW(arena, float, count *components);
    for (size_t i = 0; i < count; i++) {
        uint32_t end = mesh->lines[2 * (i / PV_ROD_VERTICES) + i % 2];
        memcpy(spread + i * components, values + end * components, components * sizeof(float));
    }
    return spread;
}

static pv_mesh make_rods(io_arena *arena, const io_mesh *mesh) {
    uint32_t *triangles =
        IO_ARENA_NEW(arena, uint32_t, (size_t)mesh->line_count * 3 * PV_ROD_TRIANGLES);
    for (uint32_t i = 0; i < mesh->line_count; i++)
        pv_rod_triangles(triangles + (size_t)i * 3 * PV_ROD_TRIANGLES, i * PV_ROD_VERTICES);
    pv_mesh rods = {.vertex_count = mesh->line_count * PV_ROD_VERTICES,
                    .colors = spread_over_rods(arena, mesh, mesh->colors, 4),
                    .triangles = triangles};
    for (int set = 0; set < PV_UV_SETS; set++)
        rods.uvs[set] = spread_over_rods(arena, mesh, mesh->uvs[set], 2);
    return rods;
}

static void list_used_vertices(io_arena *arena, cli_actor *actor) {
    const io_mesh *mesh = actor->source;
    uint32_t *used = IO_ARENA_NEW(arena, uint32_t, mesh->vertex_count);
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        used[mesh->triangles[i]] = true;
    for (size_t i = 0; i < 2 * (size_t)mesh->line_count; i++)
        used[mesh->lines[i]] = true;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (used[i])
            used[actor->used_count++] = i;
    actor->used = used;
}

static void add_mesh(casting *c, cli_actor actor) {
    const io_mesh *mesh = actor.source;
    actor.faces = (pv_mesh){
        .vertex_count = mesh->vertex_count, .colors = mesh->colors, .triangles = mesh->triangles};
    memcpy(actor.faces.uvs, mesh->uvs, sizeof mesh->uvs);
    actor.rods = make_rods(&c->cast->arena, mesh);
    dress(c, &actor);
    list_used_vertices(&c->cast->arena, &actor);
    *IO_APPEND(c->cast->actors, c->cast->actor_count) = actor;
}

// The actors of its pieces share all their arrays.
static void add_body(casting *c, const io_recorded_body *body, cli_reach reach) {
    cli_cast *cast = c->cast;
    add_mesh(c, (cli_actor){.kind = CLI_ACTOR_BODY,
                            .node = body->node,
                            .body = body,
                            .reach = reach,
                            .piece_normals =
                                body->piece ? cli_normals_of(&cast->arena, body->piece) : NULL,
                            .source = body->piece ? body->piece : body->mesh});
    cli_actor actor = cast->actors[cast->actor_count - 1];
    for (actor.piece = 1; actor.piece < body->piece_count; actor.piece++)
        *IO_APPEND(cast->actors, cast->actor_count) = actor;
}

// A room is often modelled with its normals turned in.
static pv_cutaway cutaway_of(io_arena *arena, const io_mesh *mesh) {
    const float *normals = cli_normals_of(arena, mesh);
    double volume = 0; // times 6, and negative if they point in
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        pv_vec points[3], side = {0};
        for (size_t k = 0; k < 3; k++) {
            size_t first = 3 * (size_t)mesh->triangles[3 * i + k];
            points[k] = pv_load3(mesh->positions + first) - pv_load3(mesh->positions);
            side += pv_load3(normals + first);
        }
        pv_vec area = pv_cross(points[1] - points[0], points[2] - points[0]);
        volume += pv_dot(pv_dot(area, side) < 0 ? -area : area, points[0]);
    }
    return volume < 0 ? PV_NORMALS_IN : PV_NORMALS_OUT;
}

// Opens the meshes that stand for `inside` colliders.
static void open_containers(cli_cast *cast) {
    const io_recording *recording = cast->recording;
    bool *is_container = IO_ALLOCATE(bool, recording->stage->node_count);
    for (uint32_t i = 0; i < recording->collider_count; i++) {
        const io_recorded_collider *collider = &recording->colliders[i];
        if (collider->node != IO_NONE && collider->frames[0].inside &&
            collider->frames[0].shape != SUP_COLLIDER_PLANE)
            is_container[collider->node] = true;
    }
    for (uint32_t i = 0; i < cast->actor_count; i++) {
        cli_actor *actor = &cast->actors[i];
        if (actor->kind == CLI_ACTOR_STAGE_MESH && is_container[actor->node])
            actor->faces.cutaway = cutaway_of(&cast->arena, actor->source);
    }
    free(is_container);
}

static void add_meshes(casting *c) {
    const io_recording *recording = c->cast->recording;
    const io_model *stage = recording->stage;
    cli_reach *reaches = cli_find_reaches(recording);
    bool *is_simulated = IO_ALLOCATE(bool, stage->node_count);
    for (uint32_t i = 0; i < recording->body_count; i++) {
        const io_recorded_body *body = &recording->bodies[i];
        is_simulated[body->node] = true;
        if (!stage->nodes[body->node].hidden)
            add_body(c, body, reaches[i]);
    }
    for (uint32_t i = 0; i < stage->node_count; i++)
        if (stage->nodes[i].mesh != IO_NONE && !stage->nodes[i].hidden && !is_simulated[i])
            add_mesh(c, (cli_actor){.kind = CLI_ACTOR_STAGE_MESH,
                                    .node = i,
                                    .source = &stage->meshes[stage->nodes[i].mesh]});
    free(is_simulated);
    free(reaches);
}

pv_mesh cli_make_solid(io_arena *arena, const pv_material *material) {
    uint32_t *triangles = IO_ARENA_NEW(arena, uint32_t, 3 * PV_SOLID_TRIANGLES);
    pv_solid_triangles(triangles);
    pv_part *part = IO_ARENA_NEW(arena, pv_part, 1);
    *part = (pv_part){0, PV_SOLID_TRIANGLES, material};
    return (pv_mesh){
        .vertex_count = PV_SOLID_VERTICES, .triangles = triangles, .parts = part, .part_count = 1};
}

// An actor that has no mesh on the stage, and uses every vertex of `faces`.
static cli_actor make_shape(cli_cast *cast, cli_actor_kind kind, pv_mesh faces) {
    uint32_t *used = IO_ARENA_NEW(&cast->arena, uint32_t, faces.vertex_count);
    for (uint32_t i = 0; i < faces.vertex_count; i++)
        used[i] = i;
    return (cli_actor){
        .kind = kind, .faces = faces, .used = used, .used_count = faces.vertex_count};
}

static void add_bare_chains(casting *c) {
    cli_cast *cast = c->cast;
    bool *is_bare = cli_find_bare_chains(cast->recording);
    for (uint32_t i = 0; i < cast->recording->chain_count; i++) {
        if (!is_bare[i])
            continue;
        const io_recorded_chain *chain = &cast->recording->chains[i];
        const pv_material *paint =
            cli_looks_plain(&cast->looks, cli_body_color(c->colored_bodies++));
        cli_actor actor = make_shape(cast, CLI_ACTOR_CHAIN,
                                     cli_make_pills(&cast->arena, chain->bone_count, paint));
        actor.node = chain->joints[0];
        actor.chain = chain;
        actor.rods = cli_make_pills(&cast->arena, chain->link_count, paint);
        *IO_APPEND(cast->actors, cast->actor_count) = actor;
    }
    free(is_bare);
}

static void add_colliders(cli_cast *cast, const io_log *log) {
    cli_actor solid =
        make_shape(cast, CLI_ACTOR_COLLIDER,
                   cli_make_solid(&cast->arena, cli_looks_plain(&cast->looks, SLATE)));
    uint32_t planes = 0;
    for (uint32_t i = 0; i < cast->recording->collider_count; i++) {
        const io_recorded_collider *collider = &cast->recording->colliders[i];
        if (!collider->shown)
            continue;
        if (collider->frames[0].shape != SUP_COLLIDER_PLANE) {
            solid.node = collider->node;
            solid.collider = collider;
            solid.faces.cutaway = collider->frames[0].inside ? PV_NORMALS_OUT : PV_WHOLE;
            *IO_APPEND(cast->actors, cast->actor_count) = solid;
        } else if (planes++ < PV_MAX_PLANES) {
            cast->planes[cast->plane_count++] = collider;
        }
    }
    if (planes > PV_MAX_PLANES)
        io_say(log, IO_NOTE, "the preview shows the first %d of the %u planes", PV_MAX_PLANES,
               planes);
}

bool cli_cast_init(cli_cast *cast, const io_recording *recording, const io_log *log) {
    *cast = (cli_cast){.recording = recording};
    cli_looks_init(&cast->looks, recording->stage, log);
    casting c = {.cast = cast};
    add_meshes(&c);
    add_bare_chains(&c);
    open_containers(cast);
    add_colliders(cast, log);
    return cli_troupes_init(&cast->troupes, recording, &cast->looks);
}

void cli_cast_free(cli_cast *cast) {
    cli_troupes_free(&cast->troupes);
    cli_looks_free(&cast->looks);
    free(cast->actors);
    io_arena_free(&cast->arena);
}
