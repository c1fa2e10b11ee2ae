#include "io/scene/chain_lengths.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/scene/names.h"

#define SMALL_SCALE 0.05 // of a model in inches, centimetres or millimetres

void scene_review_chain_lengths(scene_loader *loader, const scene_value *entry, uint32_t base) {
    const io_scene *scene = loader->scene;
    sup_matrix matrix;
    if (base == IO_NONE || !loader->nodes[base].model ||
        sup_node_get_matrix(scene->world, scene->nodes[base], &matrix, NULL) != SUP_OK)
        return;
    double scale = v3_length(matrix.x);
    for (const char *const *key = IO_NAMES("radius", "tail"); *key; key++) {
        const scene_value *value = scene_member(entry, *key);
        double length = value ? json_number_value(value->json) : 0;
        if (length > 0 && length < 0.5 && scale > 0 && scale < SMALL_SCALE)
            scene_warn(loader->reader, value,
                       "is only %.3g mm, since \"%s\" has a scale of %.3g; write %.3g for %g m",
                       1000 * length * scale, scene_node_name(loader, base), scale, length / scale,
                       length);
    }
}
