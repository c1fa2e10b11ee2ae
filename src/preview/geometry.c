#include "preview/geometry.h"

// Each layer is drawn this much nearer to the eye and smaller, which looks the same.
static const float LAYER_SCALES[] = {1, 1.0F / 16, 1.0F / 64};

static bool is_cut_away(const pv_geometry *geometry, const pv_face *face) {
    const pv_mesh *mesh = face->mesh;
    if (mesh->cutaway == PV_WHOLE || !mesh->normals)
        return false;
    pv_vec points[3], outward = {0};
    for (int k = 0; k < 3; k++) {
        points[k] = geometry->points[face->corners[k]];
        outward += pv_load3(mesh->normals + 3 * (size_t)(face->corners[k] - face->first_point));
    }
    pv_vec normal = pv_unit(pv_cross(points[1] - points[0], points[2] - points[0]));
    return (float)mesh->cutaway * pv_dot(normal, outward) * pv_dot(normal, points[0]) < 0;
}

static void add_part(pv_geometry *geometry, const pv_mesh *mesh, const pv_part *part) {
    uint32_t first = geometry->point_count;
    geometry->has_blending |= part->material->alpha_mode >= PV_BLEND;
    for (size_t i = 0; i < part->triangle_count; i++) {
        pv_face face = {.first_point = first, .mesh = mesh, .material = part->material};
        bool drawable = true;
        for (int k = 0; k < 3; k++) {
            face.corners[k] = first + mesh->triangles[3 * (part->first_triangle + i) + k];
            drawable &= pv_is_drawable(geometry->points[face.corners[k]]);
        }
        if (drawable && !is_cut_away(geometry, &face))
            geometry->faces[geometry->face_count++] = face;
    }
}

bool pv_geometry_gather(pv_geometry *geometry, const pv_scene *scene, pv_scratch *scratch) {
    uint64_t points = 0, faces = 0;
    for (uint32_t m = 0; m < scene->mesh_count; m++) {
        points += scene->meshes[m].vertex_count;
        for (uint32_t p = 0; p < scene->meshes[m].part_count; p++)
            faces += scene->meshes[m].parts[p].triangle_count;
    }
    if (points > INT32_MAX || faces > INT32_MAX)
        return false;
    pv_vec eye = scene->camera.position;
    *geometry = (pv_geometry){.focus = {scene->focus.center - eye, scene->focus.radius}};
    geometry->points = PV_TAKE(scratch, pv_vec, points);
    geometry->faces = PV_TAKE(scratch, pv_face, faces);
    if (!geometry->points || !geometry->faces)
        return false;
    for (uint32_t m = 0; m < scene->mesh_count; m++) {
        const pv_mesh *mesh = &scene->meshes[m];
        for (size_t i = 0; i < mesh->vertex_count; i++)
            geometry->points[geometry->point_count + i] =
                (pv_load3(mesh->positions + 3 * i) - eye) * LAYER_SCALES[mesh->layer];
        for (uint32_t p = 0; p < mesh->part_count; p++)
            add_part(geometry, mesh, &mesh->parts[p]);
        geometry->point_count += mesh->vertex_count;
    }
    return true;
}

pv_view pv_view_make(const pv_camera *camera, int width, int height) {
    pv_vec back = pv_unit(camera->position - camera->target);
    pv_vec right = pv_across(back);
    float pixel = 2 * tanf(camera->fov * PV_DEGREE / 2) / (float)height;
    pv_view view = {.across = right * pixel,
                    .down = pv_cross(right, back) * pixel,
                    .forward = -back,
                    .width = width,
                    .height = height};
    view.corner = view.forward - (view.across * (float)width + view.down * (float)height) / 2;
    return view;
}
