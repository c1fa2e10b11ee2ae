// Particles as a renderer takes them: instances, or ready vertices. Supple draws nothing itself.
#ifndef SUPPLE_PARTICLES_H
#define SUPPLE_PARTICLES_H

#include "param.h"

typedef enum sup_particle_form {
    SUP_AS_SPRITE = 0, // a quad: 4 vertices and 6 indices
    SUP_AS_POINT,      // 1 and 1
    SUP_AS_TRIANGLE,   // 3 and 3: equilateral, with its corners on a circle of the particle's size
    SUP_AS_STREAK,     // a quad that trails behind it, with u from 0 at the tail to 1 at the head
    SUP_AS_RIBBON,     // 2 and up to 6: a band through each strand, with u as the fraction of life
    SUP_AS_MESH        // none: instance your mesh by position, orientation and size
} sup_particle_form;

typedef enum sup_particle_blend { SUP_BLEND_ALPHA = 0, SUP_BLEND_ADD } sup_particle_blend;

// The order of drawing.
typedef enum sup_particle_order {
    SUP_ORDER_NONE = 0,
    SUP_ORDER_DEPTH, // farthest first
    SUP_ORDER_BIRTH  // oldest first
} sup_particle_order;

// Textures that sup_sprite_draw() makes.
typedef enum sup_sprite {
    SUP_SPRITE_SOFT = 0, // a round glow
    SUP_SPRITE_SOLID,    // plain white
    SUP_SPRITE_DISC,
    SUP_SPRITE_SMOKE,
    SUP_SPRITE_CLOUD,
    SUP_SPRITE_FLAME, // its frames are also an animation that loops
    SUP_SPRITE_SPARK, // for streaks: its head is on the right
    SUP_SPRITE_STAR,
    SUP_SPRITE_RING,
    SUP_SPRITE_RIPPLE,
    SUP_SPRITE_DROP, // for streaks too
    SUP_SPRITE_SNOWFLAKE,
    SUP_SPRITE_LEAF,
    SUP_SPRITE_BAND, // soft above and below, for ribbons
    SUP_SPRITE_MIST,
    SUP_SPRITE_FLARE,
    SUP_SPRITE_WAVES
} sup_sprite;

// Part of an emitter's def. Its numbers are parameters, such as "render.stretch".
typedef struct sup_particle_render {
    sup_particle_form as;
    sup_particle_blend blend; // for your renderer
    sup_sprite sprite;        // likewise, where it has no texture of its own
    sup_particle_order sort;
    bool flat;     // sprites and triangles lie across `axis`. Else they face the camera, or tumble
    float aspect;  // their height over their width
    float stretch; // s of travel by which a streak is longer than it is wide
    struct {
        uint32_t columns, rows; // of a sheet; frames count along the rows from the top left
        uint32_t first, count;  // those that are used; a count of 0 is all the rest
        float rate;             // a second, round and round; 0 plays them once over life
        bool random;            // starts at any of them, and without a rate stays there
    } frames;
    uint32_t reserved[4]; // zeros
} sup_particle_render;

// One instance. Vectors are on the world's axes.
typedef struct sup_particle {
    sup_vec3 position;    // from the query's origin
    float size;           // m wide
    float color[4];       // sRGB and alpha, from 0 to 1, not premultiplied
    sup_vec3 velocity;    // m/s
    float rotation;       // degrees anticlockwise
    sup_quat orientation; // of a mesh, or of a sprite in the XY plane that does not face the camera
    float age, life;      // s
    uint32_t frame;       // of the sheet
    uint32_t state;       // 0 for the emitter's own
    uint32_t birth;       // counts from 0, and starts again after 2^32
    uint32_t seed;        // random, and the same for its twin in each `period`
    uint32_t strand;      // shared by those that a ribbon joins; 0 unless the emitter draws ribbons
    uint32_t reserved;
} sup_particle;

// Whole numbers that Supple writes, laid out as in sup_buffer.
typedef struct sup_uint_buffer {
    uint32_t *data;
    size_t stride; // bytes
} sup_uint_buffer;

// Where each field of sup_particle goes. Null `data` skips it, and the work that it takes.
typedef struct sup_particle_buffers {
    uint32_t size;     // set it to sizeof(sup_particle_buffers)
    uint32_t capacity; // particles
    sup_buffer positions, sizes, colors, velocities, rotations, orientations, ages, lives;
    sup_uint_buffer frames, states, births, seeds, strands;
} sup_particle_buffers;

// Fills the first `size` bytes of `buffers`, for the function below.
SUP_API void sup_particle_buffers_init(sup_particle *particles, uint32_t capacity,
                                       sup_particle_buffers *buffers, size_t size);

// Buffers that fill an array of whole instances.
static inline sup_particle_buffers sup_particle_buffers_of(sup_particle *particles,
                                                           uint32_t capacity) {
    sup_particle_buffers buffers;
    sup_particle_buffers_init(particles, capacity, &buffers, sizeof buffers);
    return buffers;
}

// Which particles to read, and for whom.
typedef struct sup_particle_query {
    uint32_t size;
    uint32_t states; // a bit for each state to take; 0 for all
    sup_particle_order order;
    bool orthographic;
    sup_dvec3 origin;        // that positions count from, the camera's too
    sup_transform transform; // of the camera, which looks along -Z with +Y up, as in glTF
} sup_particle_query;

static inline sup_particle_query sup_particle_query_default(void) {
    sup_particle_query query;
    sup_def_init(SUP_DEF_PARTICLE_QUERY, &query, sizeof query);
    return query;
}

// Triangles, or points, run anticlockwise seen from the front. Null `data` skips an output.
// Particles that there is no room for are left out.
typedef struct sup_particle_vertices {
    uint32_t size; // set it to sizeof(sup_particle_vertices)
    uint32_t vertex_capacity, index_capacity;
    uint32_t vertex_count, index_count; // written
    uint32_t reserved;                  // 0
    sup_buffer positions, normals;
    sup_buffer uvs;    // v counts from the top
    sup_buffer colors; // as in sup_particle
    sup_buffer sizes;  // m, for points
    uint32_t *indices;
} sup_particle_vertices;

// Makes vertices of instances that you have kept or changed, as sup_emitter_read_vertices() does.
// `render.flat` says whether sprites take their `orientation`; sup_emitter_get_render() sets it for
// those that tumble too. Sorting and ribbons take memory from `allocator`, which may be null.
SUP_API sup_status sup_particles_make_vertices(const sup_particle *particles, uint32_t count,
                                               const sup_particle_render *render,
                                               const sup_particle_query *query,
                                               const sup_allocator *allocator,
                                               sup_particle_vertices *vertices, sup_error *error);

// Such as "snowflake"; null past the last.
SUP_API const char *sup_sprite_name(sup_sprite sprite);

// Some sprites are sheets of variants, with this many columns and as many rows; the others give 1.
SUP_API uint32_t sup_sprite_columns(sup_sprite sprite);

// Writes `side` rows of `side` pixels, 8 to 2048, top row first: sRGB and alpha, a byte each, not
// premultiplied. Every machine gives the same bytes.
SUP_API sup_status sup_sprite_draw(sup_sprite sprite, uint32_t side, uint8_t *rgba,
                                   sup_error *error);

#endif
