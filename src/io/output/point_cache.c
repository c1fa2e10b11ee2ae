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

static void put_frames(FILE *stream, const io_recording *recording, const io_recorded_body *body,
                       byte_order order) {
    size_t count = body->mesh->source_count;
    sup_vec3 *points = IO_ALLOCATE(sup_vec3, count);
    for (uint32_t frame = 0; frame < recording->frame_count && !ferror(stream); frame++) {
        io_recorded_points(body, frame, points);
        put_words(stream, points, 3 * count, order);
    }
    free(points);
}

static const io_recorded_body *choose_body(const io_recording *recording, uint32_t body,
                                           sup_error *error) {
    if (body != IO_NONE || recording->body_count == 1)
        return io_simulated(&recording->bodies[body == IO_NONE ? 0 : body]);
    io_describe(error, SUP_ERROR_INVALID_ARGUMENT,
                "a point cache holds one simulated object, and the scene has %u%s",
                recording->body_count, recording->body_count ? "; choose one with --object" : "");
    return NULL;
}

bool io_write_pc2(FILE *stream, const io_recording *recording, uint32_t body, const io_log *log,
                  sup_error *error) {
    (void)log;
    const io_recorded_body *chosen = choose_body(recording, body, error);
    if (!chosen)
        return false;
    static const char magic[12] = "POINTCACHE2";
    struct {
        uint32_t version, points;
        float start_frame, frames_per_sample;
        uint32_t samples;
    } header = {1, chosen->mesh->source_count, 0, 1, recording->frame_count};
    fwrite(magic, 1, sizeof magic, stream);
    put_words(stream, &header, sizeof header / 4, LOW_BYTE_FIRST);
    put_frames(stream, recording, chosen, LOW_BYTE_FIRST);
    return true;
}

bool io_write_mdd(FILE *stream, const io_recording *recording, uint32_t body, const io_log *log,
                  sup_error *error) {
    (void)log;
    const io_recorded_body *chosen = choose_body(recording, body, error);
    if (!chosen)
        return false;
    put_words(stream, (uint32_t[]){recording->frame_count, chosen->mesh->source_count}, 2,
              HIGH_BYTE_FIRST);
    for (uint32_t frame = 0; frame < recording->frame_count; frame++)
        put_words(stream, &(float){(float)recording->times[frame]}, 1, HIGH_BYTE_FIRST);
    put_frames(stream, recording, chosen, HIGH_BYTE_FIRST);
    return true;
}
