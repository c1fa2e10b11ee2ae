// One row for each vertex, clone, joint or particle of each frame, quoted as RFC 4180 has it.
#include "io/output/write.h"

#include <endian.h>
#include <math.h>
#include <stb_sprintf.h> // unlike the C library's printf, it ignores the locale
#include <stdlib.h>
#include <string.h>

#define MOST_ROWS 2e9 // some 120 GB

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

static char *put_whole(char *out, uint32_t number) {
    char backward[10];
    int count = 0;
    do
        backward[count++] = (char)('0' + number % 10);
    while (number /= 10);
    while (count > 0)
        *out++ = backward[--count];
    return out;
}

// Of a number below 10^8, with leading zeros. Halves, quarters and digits are split side by side.
static void put_eight_digits(char *out, uint32_t number) {
    uint64_t halves = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t hundreds = halves * 10486 >> 20 & 0x0000007F0000007FU; // 10486 / 2^20 is 1/100
    uint64_t quarters = hundreds | (halves - 100 * hundreds) << 16;
    uint64_t tens = quarters * 103 >> 10 & 0x000F000F000F000FU; // 103 / 2^10 is 1/10
    uint64_t text = htole64((tens | (quarters - 10 * tens) << 8) + 0x3030303030303030U);
    memcpy(out, &text, sizeof text);
}

// As "%.9g", which tells any two floats apart, with a short cut where that has no exponent. It may
// write a few bytes past the end that it returns.
static char *put_float(char *out, float value) {
    static const double powers[] = {1,   1e1, 1e2, 1e3,  1e4,  1e5, 1e6,
                                    1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    double size = fabs((double)value);
    if (size == 0 && !signbit(value))
        return put_whole(out, 0);
    if (!(size >= 1e-4 && size < 1e9))
        return out + stbsp_sprintf(out, "%.9g", value);
    int decimals = size < 10 ? 8 : 0;
    while (size * powers[decimals] < 1e8) // exact: a float's 24 bits times 5^12 fit in a double
        decimals++;
    uint32_t number = (uint32_t)lrint(size * powers[decimals]); // no float rounds up to 10^9
    char digits[32] = "0000";
    digits[4] = (char)('0' + number / 100000000);
    put_eight_digits(digits + 5, number % 100000000);
    int point = 13 - decimals, first = point > 4 ? 4 : point - 1;
    *out = '-';
    out += value < 0;
    memcpy(out, digits + first, 9);
    out += point - first;
    *out = '.';
    memcpy(out + 1, digits + point, 12);
    while (decimals > 0 && out[decimals] == '0')
        decimals--;
    return out + decimals + (decimals > 0);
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
    out = put_floats(put_whole(out, index), (const float[]){p->x, p->y, p->z}, 3);
    return stpcpy(out, r->endings[0]);
}

static char *put_particle(char *out, const rows *r, uint32_t index) {
    const sup_particle *p = &r->particles[index];
    const float values[] = {p->position.x, p->position.y, p->position.z, p->velocity.x,
                            p->velocity.y, p->velocity.z, p->age,        p->size,
                            p->rotation,   p->color[0],   p->color[1],   p->color[2],
                            p->color[3]};
    out = put_floats(put_whole(out, p->birth), values, sizeof values / sizeof *values);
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

bool io_check_csv_size(io_frame_size size, uint32_t frame_count, sup_error *error) {
    double each = (double)(size.points + size.particles);
    return each * frame_count <= MOST_ROWS ||
           IO_FAIL(error, SUP_ERROR_LIMIT,
                   "%.0f points in %u frames is %.0f rows; the most is %.0f; lower the duration or "
                   "the frame rate, or choose an object with --object",
                   each, frame_count, each * frame_count, MOST_ROWS);
}
