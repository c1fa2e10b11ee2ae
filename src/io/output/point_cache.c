// PC2 and MDD: a header, then every frame's positions. They differ in header and byte order.
#include "io/output/write.h"

#include <stdlib.h>
#include <string.h>

typedef enum byte_order { LOW_BYTE_FIRST, HIGH_BYTE_FIRST } byte_order;

// Writes 32-bit integers or floats.
static void put_words(FILE *stream, const void *words, size_t count, byte_order order) {
    uint8_t *bytes = IO_ALLOCATE(uint8_t, 4 * count);
    int flip = order == HIGH_BYTE_FIRST ? 3 : 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, (const char *)words + 4 * i, 4);
        for (int b = 0; b < 4; b++)
            bytes[4 * i + (b ^ flip)] = (uint8_t)(word >> 8 * b);
    }
    fwrite(bytes, 4, count, stream);
    free(bytes);
}

static void put_frames(FILE *stream, const io_recording *recording, uint32_t object,
                       byte_order order) {
    size_t count = io_object_point_count(recording, object);
    sup_vec3 *points = IO_ALLOCATE(sup_vec3, count);
    for (uint32_t frame = 0; frame < recording->frame_count && !ferror(stream); frame++) {
        io_pass_frame(recording);
        io_object_points(recording, object, frame, points);
        put_words(stream, points, 3 * count, order);
    }
    free(points);
}

// The only body wins over any chains. Particles come and go, so an emitter is never chosen.
static bool choose_object(const io_recording *recording, uint32_t *object, sup_error *error) {
    uint32_t count = io_first_emitter(recording);
    if (*object == IO_NONE && (count == 1 || recording->body_count == 1))
        *object = 0;
    return *object != IO_NONE ||
           IO_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                   "a point cache holds one simulated object, and the scene has %u%s", count,
                   count ? "; choose one with --object" : "");
}

bool io_write_pc2(FILE *stream, const io_recording *recording, uint32_t object, const io_log *log,
                  sup_error *error) {
    (void)log;
    if (!choose_object(recording, &object, error))
        return false;
    static const char magic[12] = "POINTCACHE2";
    struct {
        uint32_t version, points;
        float start_frame, frames_per_sample;
        uint32_t samples;
    } header = {1, io_object_point_count(recording, object), 0, 1, recording->frame_count};
    fwrite(magic, 1, sizeof magic, stream);
    put_words(stream, &header, sizeof header / 4, LOW_BYTE_FIRST);
    put_frames(stream, recording, object, LOW_BYTE_FIRST);
    return true;
}

bool io_write_mdd(FILE *stream, const io_recording *recording, uint32_t object, const io_log *log,
                  sup_error *error) {
    (void)log;
    if (!choose_object(recording, &object, error))
        return false;
    put_words(stream,
              (uint32_t[]){recording->frame_count, io_object_point_count(recording, object)}, 2,
              HIGH_BYTE_FIRST);
    for (uint32_t frame = 0; frame < recording->frame_count; frame++)
        put_words(stream, &(float){(float)recording->times[frame]}, 1, HIGH_BYTE_FIRST);
    put_frames(stream, recording, object, HIGH_BYTE_FIRST);
    return true;
}
