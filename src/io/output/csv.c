// One row for each vertex, clone, joint or particle of each frame, quoted as RFC 4180 has it.
#include "io/output/write.h"

#include <math.h>
#include <stb_sprintf.h> // unlike the C library's printf, it ignores the locale
#include <stdlib.h>
#include <string.h>

#define ROWS_A_WRITE 64
#define NUMBERS_BYTES 320 // more than the numbers of a row take

#define HEADER "frame,time,object,index,x,y,z"
#define PARTICLE_HEADER ",vx,vy,vz,age,size,rotation,r,g,b,a,state"
#define NO_PARTICLE ",,,,,,,,,,,"

// A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
static bool looks_like_a_formula(const char *text) {
    const char *start = text + strspn(text, " ");
    return *start && strchr("=+-@\t\r\n", *start);
}

static const char *text_field(io_arena *arena, const char *text) {
    char *field = IO_ARENA_NEW(arena, char, 2 * strlen(text) + 4), *end = field;
    bool is_quoted = strpbrk(text, ",;\"\t\r\n") != NULL;
    if (is_quoted)
        *end++ = '"';
    if (looks_like_a_formula(text))
        *end++ = '\'';
    for (; *text; text++) {
        if (*text == '"')
            *end++ = '"';
        *end++ = *text;
    }
    if (is_quoted)
        *end = '"';
    return field;
}

// Writes `digits` / 10^`decimals` without trailing zeros, and returns where it ends.
static char *put_decimal(char *out, uint32_t digits, int decimals) {
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    char backward[16];
    int count = 0;
    for (; digits > 0 || count <= decimals; digits /= 10)
        backward[count++] = (char)('0' + digits % 10);
    while (count > 0) {
        if (count == decimals)
            *out++ = '.';
        *out++ = backward[--count];
    }
    return out;
}

// As "%.9g", which tells any two floats apart, with a short cut where that has no exponent.
static char *put_float(char *out, float value) {
    double scaled = fabs((double)value);
    if (!(scaled >= 1e-4 && scaled < 1e9))
        return out + stbsp_sprintf(out, "%.9g", value);
    int decimals = 0;
    for (; scaled < 1e8; decimals++)
        scaled *= 10; // exact: a float's 24 bits times 5^12 fit in a double
    if (value < 0)
        *out++ = '-';
    return put_decimal(out, (uint32_t)lrint(scaled), decimals);
}

// The rows of one object in one frame.
typedef struct rows {
    const char *prefix; // up to the index
    uint32_t count;
    bool are_particles;
    const sup_vec3 *points;
    const sup_particle *particles;
    const char *endings[SUP_MAX_PARTICLE_STATES]; // after the numbers, by state; points take 0
} rows;

static char *put_floats(char *out, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *out++ = ',';
        out = put_float(out, values[i]);
    }
    return out;
}

static char *put_point(char *out, const rows *r, uint32_t index) {
    const sup_vec3 *p = &r->points[index];
    out = put_floats(put_decimal(out, index, 0), (const float[]){p->x, p->y, p->z}, 3);
    return stpcpy(out, r->endings[0]);
}

static char *put_particle(char *out, const rows *r, uint32_t index) {
    const sup_particle *p = &r->particles[index];
    const float values[] = {p->position.x, p->position.y, p->position.z, p->velocity.x,
                            p->velocity.y, p->velocity.z, p->age,        p->size,
                            p->rotation,   p->color[0],   p->color[1],   p->color[2],
                            p->color[3]};
    out = put_floats(put_decimal(out, p->birth, 0), values, sizeof values / sizeof *values);
    return stpcpy(out, r->endings[p->state]);
}

static void put_rows(FILE *stream, const rows *r) {
    size_t prefix_length = strlen(r->prefix), most = prefix_length + NUMBERS_BYTES;
    for (size_t i = 0; i < SUP_MAX_PARTICLE_STATES && r->endings[i]; i++)
        most += strlen(r->endings[i]);
    char *text = io_allocate(ROWS_A_WRITE, most), *end = text;
    for (uint32_t i = 0; i < r->count; i++) {
        end = mempcpy(end, r->prefix, prefix_length);
        end = (r->are_particles ? put_particle : put_point)(end, r, i);
        if ((i + 1) % ROWS_A_WRITE == 0 || i + 1 == r->count) {
            fwrite(text, 1, (size_t)(end - text), stream);
            end = text;
        }
    }
    free(text);
}

static void put_object(FILE *stream, const io_recording *recording, uint32_t object, uint32_t frame,
                       bool has_particle_columns) {
    io_arena arena = {0};
    char when[NUMBERS_BYTES];
    stbsp_sprintf(when, "%u,%.12g", frame, recording->times[frame]);
    rows r = {.prefix = io_arena_print(&arena, "%s,%s,", when,
                                       text_field(&arena, io_object_name(recording, object)))};
    const io_recorded_emitter *emitter = io_object_emitter(recording, object);
    if (emitter) {
        r.are_particles = true;
        r.count = emitter->frames[frame].count;
        r.particles = emitter->frames[frame].particles;
        for (uint32_t i = 0; i < emitter->state_count; i++)
            r.endings[i] =
                io_arena_print(&arena, ",%s\n", text_field(&arena, emitter->states[i].name));
    } else {
        r.count = io_object_point_count(recording, object);
        sup_vec3 *points = IO_ARENA_NEW(&arena, sup_vec3, r.count);
        io_object_points(recording, object, frame, points);
        r.points = points;
        r.endings[0] = has_particle_columns ? NO_PARTICLE "\n" : "\n";
    }
    put_rows(stream, &r);
    io_arena_free(&arena);
}

bool io_write_csv(FILE *stream, const io_recording *recording, uint32_t object, const io_log *log,
                  sup_error *error) {
    (void)error;
    if (io_object_count(recording) == 0)
        io_say(log, IO_WARNING, "the scene simulates nothing, so the CSV holds only its header");
    bool has_particles = object == IO_NONE ? recording->emitter_count > 0
                                           : io_object_emitter(recording, object) != NULL;
    fputs(has_particles ? HEADER PARTICLE_HEADER "\n" : HEADER "\n", stream);
    for (uint32_t frame = 0; frame < recording->frame_count && !ferror(stream); frame++) {
        io_pass_frame(recording);
        for (uint32_t i = 0; i < io_object_count(recording); i++)
            if (io_is_chosen(recording, object, i))
                put_object(stream, recording, i, frame, has_particles);
    }
    return true;
}
