#include "cli/preview/crowding.h"

#include "preview/shapes.h"
#include <math.h>

#define MOST_TRIANGLES 64e6 // each takes about 100 bytes

// Vertices that no face uses are posed too.
static double count_triangles(const io_mesh *mesh) {
    return fmax(mesh->triangle_count + (double)mesh->line_count * PV_ROD_TRIANGLES,
                floor(mesh->vertex_count / 3.0));
}

bool cli_check_crowding(const io_scene *scene, sup_error *error) {
    const io_model *stage = &scene->stage;
    double triangles = 0;
    for (const io_node *node = stage->nodes; node < stage->nodes + stage->node_count; node++)
        if (node->mesh != IO_NONE && !node->hidden)
            triangles += count_triangles(&stage->meshes[node->mesh]);
    for (uint32_t i = 0; i < scene->collider_count; i++)
        triangles += scene->colliders[i].shown ? PV_SOLID_TRIANGLES : 0;
    return triangles <= MOST_TRIANGLES ||
           IO_FAIL(error, SUP_ERROR_LIMIT,
                   "the scene's meshes and colliders have %.0f triangles in all, and a preview "
                   "draws %.0f at most; give some \"visible\": false, or write a .glb",
                   triangles, MOST_TRIANGLES);
}
