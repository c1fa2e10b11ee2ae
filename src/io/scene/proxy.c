#include "io/scene/proxy.h"

#include <math.h>

#define MOST_THICKNESS 1e3F // m: the top of its range

void scene_read_proxy(scene_reader *reader, const scene_value *entry, io_scene_asset *asset) {
    const scene_value *proxy = scene_member(entry, "proxy");
    uint32_t count = 0;
    if (!proxy || !json_is_object(proxy->json))
        return;
    scene_whole(reader, scene_require(reader, proxy, "vertices"), 1, SUP_MAX_MESH_VERTICES, &count);
    if (count == 0 || !asset->mesh)
        return;
    sup_soft_asset_info info = {.size = sizeof info};
    sup_error error;
    if (asset->mode != SUP_MODE_SOFT || asset->mesh->face_count == 0)
        scene_error(reader, proxy, "only a surface can have a proxy, and this is %s",
                    asset->mode == SUP_MODE_SOFT     ? "lines"
                    : asset->mode == SUP_MODE_CLONES ? "clones"
                                                     : "a rigid body");
    else if (io_mesh_inspect(asset->mesh, &info, &error) && info.vertices > count)
        asset->proxy_vertices = count;
}

void scene_cover_overhang(sup_soft_body_def *def) {
    sup_soft_asset_info info = {.size = sizeof info};
    if (def->asset && sup_soft_asset_get_info(def->asset, &info, NULL) == SUP_OK)
        def->thickness = fminf(fmaxf(def->thickness, info.overhang), MOST_THICKNESS);
}
