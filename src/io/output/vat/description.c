// The JSON beside a texture.
#include "io/output/vat/vat.h"

#include "io/support/file.h"
#include <math.h>
#include <string.h>

static json_t *triple(const double *xyz) {
    return json_pack("[fff]", xyz[0], xyz[1], xyz[2]);
}

// JSON is UTF-8, and a path need not be.
static json_t *file_name(const char *name) {
    io_arena arena = {0};
    json_t *text = json_string(io_arena_utf8(&arena, name, strlen(name)));
    io_arena_free(&arena);
    return text;
}

// The largest gap between two values that a channel can hold.
static double quantum(io_vat_image image) {
    if (image.is_exr)
        return ldexp(1, image.bits == 16 ? -11 : -24);
    return 1.0 / ((1U << image.bits) - 1);
}

static json_t *describe_images(const io_vat *vat, const io_vat_image *images, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        double step[3];
        for (int axis = 0; axis < 3; axis++)
            step[axis] = (vat->high[axis] - vat->low[axis]) * quantum(images[i]);
        json_array_append_new(list, json_pack("{sosiso}", "file", file_name(images[i].name), "bits",
                                              (int)images[i].bits, "step", triple(step)));
    }
    return list;
}

// Its Unity importer reads the clips, whose frames count from 1.
static void add_openvat_keys(json_t *root, const io_vat *vat) {
    int frames = (int)vat->layout.frame_count;
    json_object_set_new(
        root, "os-remap",
        json_pack("{sososi}", "Min", triple(vat->low), "Max", triple(vat->high), "Frames", frames));
    json_object_set_new(root, "animations",
                        json_pack("{s{sisisfsb}}", "bake", "startFrame", 1, "endFrame", frames,
                                  "framerate", vat->recording->fps, "looping",
                                  vat->recording->loops));
}

void io_vat_write_json(FILE *stream, const io_vat *vat, const char *mesh_name,
                       const io_vat_image *images, uint32_t image_count) {
    const io_recording *recording = vat->recording;
    const io_vat_layout *layout = &vat->layout;
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"convention", json_string(vat->options.is_openvat ? "openvat" : "supple")},
        {"layout", json_string(vat->options.by_uv ? "uv" : "index")},
        {"object", json_string(vat->body.name)},
        {"mesh", file_name(mesh_name)},
        {"uv_set", json_integer(vat->uv_set)},
        {"vertices", json_integer(vat->body.mesh->vertex_count)},
        {"frames", json_integer(layout->frame_count)},
        {"fps", json_real(recording->fps)},
        {"duration", json_real(recording->times[recording->frame_count - 1])},
        {"loop", json_boolean(recording->loops)},
        {"width", json_integer(layout->width)},
        {"height", json_integer(layout->height)},
        {"columns", json_integer(layout->columns)},
        {"frame_step", json_pack("[ii]", (int)layout->column_step, (int)layout->frame_step)},
        {"min", triple(vat->low)},
        {"max", triple(vat->high)},
        {"textures", describe_images(vat, images, image_count)}};
    json_t *root = json_object();
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        json_object_set_new(root, fields[i].key, fields[i].value);
    if (vat->options.is_openvat)
        add_openvat_keys(root, vat);
    (void)json_dumpf(root, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    (void)fputc('\n', stream);
    json_decref(root);
}
