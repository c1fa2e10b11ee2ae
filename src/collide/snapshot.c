#include "collide/snapshot.h"

void sup_hull_stream(sup_stream *s, sup_hull *hull) {
    uint32_t corners = hull->face_count ? hull->first_corner[hull->face_count] : 0;
    STREAM_ARRAY(s, hull->points, hull->point_count);
    STREAM_ARRAY(s, hull->planes, hull->face_count);
    STREAM_ARRAY(s, hull->corners, corners);
    STREAM_ARRAY(s, hull->balls, hull->balls ? hull_bunch_count(hull) : 0);
    STREAM_FIELDS(s, hull->center, hull->box_half_sizes);
}

static void stream_deformation(sup_stream *s, sup_deformation *d, sup_trimesh *mesh) {
    bool has_moved = sup_stream_count(s, d->start != mesh->points);
    STREAM(s, d->version);
    STREAM_FIELDS(s, d->is_moving, d->is_behind);
    STREAM(s, d->travel);
    STREAM_ARRAY(s, mesh->points, mesh->vertex_count);
    STREAM_ARRAY(s, d->spare, has_moved ? mesh->vertex_count : 0);
    STREAM_ARRAY(s, d->set, d->skin ? 0 : mesh->vertex_count);
    STREAM_ARRAY(s, d->goal, d->skin ? 0 : mesh->vertex_count);
    if (!s->from)
        return;
    d->start = has_moved ? d->spare : mesh->points;
    sup_trimesh_refit(mesh, d->start, mesh->points);
}

void sup_collider_stream(sup_stream *s, sup_live_collider *collider, sup_broad *broad) {
    const sup_deformation *deformation = collider->deformation;
    sup_stream_fixed(s, collider->serial);
    sup_stream_fixed(s, collider->def.shape);
    sup_stream_fixed(s, collider->mesh.vertex_count);
    sup_stream_fixed(s, collider->mesh.triangle_count);
    sup_stream_fixed(s, deformation ? 1 + !deformation->skin : 0);
    if (sup_stream_params(s, &collider->params))
        sup_pose_wake(collider->mount);
    sup_stream_setting(s, &collider->def.collides_with, sizeof collider->def.collides_with);
    STREAM_FIELDS(s, collider->before, collider->swept);
    STREAM_FIELDS(s, collider->impulse, collider->impulse_update);
    if (collider->hull) {
        sup_stream_fixed(s, collider->hull->own.face_count);
        STREAM(s, collider->hull->scale);
        sup_hull_stream(s, &collider->hull->scaled);
    }
    if (deformation)
        stream_deformation(s, collider->deformation, &collider->mesh);

    sup_region bounds = broad->nodes[collider->leaf].bounds;
    STREAM(s, bounds);
    if (s->from)
        sup_broad_put(broad, collider->leaf, bounds);
}
