// One row for each vertex, clone or joint of each frame, quoted as RFC 4180 has it.
#include "io/output/write.h"

#include <math.h>
#include <stb_sprintf.h> // unlike the C library's printf, it ignores the locale
#include <stdlib.h>
#include <string.h>

#define ROWS_A_WRITE 64
#define NUMBERS_BYTES 128 // more than the numbers of a row take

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

static void put_rows(FILE *stream, const char *prefix, const sup_vec3 *points, uint32_t count) {
    size_t prefix_length = strlen(prefix);
    char *rows = io_allocate(ROWS_A_WRITE, prefix_length + NUMBERS_BYTES), *end = rows;
    for (uint32_t v = 0; v < count; v++) {
        end = put_decimal(mempcpy(end, prefix, prefix_length), v, 0);
        const float xyz[3] = {points[v].x, points[v].y, points[v].z};
        for (size_t axis = 0; axis < 3; axis++) {
            *end++ = ',';
            end = put_float(end, xyz[axis]);
        }
        *end++ = '\n';
        if ((v + 1) % ROWS_A_WRITE == 0 || v + 1 == count) {
            fwrite(rows, 1, (size_t)(end - rows), stream);
            end = rows;
        }
    }
    free(rows);
}

static void put_object(FILE *stream, const io_recording *recording, uint32_t object,
                       uint32_t frame) {
    io_arena arena = {0};
    char when[NUMBERS_BYTES];
    stbsp_sprintf(when, "%u,%.12g", frame, recording->times[frame]);
    const char *prefix = io_arena_print(&arena, "%s,%s,", when,
                                        text_field(&arena, io_object_name(recording, object)));
    uint32_t count = io_object_point_count(recording, object);
    sup_vec3 *points = IO_ARENA_NEW(&arena, sup_vec3, count);
    io_object_points(recording, object, frame, points);
    put_rows(stream, prefix, points, count);
    io_arena_free(&arena);
}

bool io_write_csv(FILE *stream, const io_recording *recording, uint32_t object, const io_log *log,
                  sup_error *error) {
    (void)error;
    if (io_object_count(recording) == 0)
        io_say(log, IO_WARNING, "the scene simulates nothing, so the CSV holds only its header");
    fputs("frame,time,object,index,x,y,z\n", stream);
    for (uint32_t frame = 0; frame < recording->frame_count && !ferror(stream); frame++)
        for (uint32_t i = 0; i < io_object_count(recording); i++)
            if (object == IO_NONE || object == i)
                put_object(stream, recording, i, frame);
    return true;
}
