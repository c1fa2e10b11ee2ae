// The tears of a body in a snapshot. The layout for the kernels follows from them.
#include "soft/anchors.h"
#include "soft/tear/cells.h"
#include "soft/tear/tearing.h"

static void stream_tears(sup_stream *s, sup_live_body *body) {
    sup_tearing *t = body->tearing;
    sup_soft_asset *asset = &t->asset;
    STREAM(s, asset->vertex_count);
    STREAM(s, asset->edge_count);
    STREAM(s, asset->output_count);
    STREAM_ARRAY(s, t->original, asset->vertex_count);
    STREAM_ARRAY(s, t->cells, t->cell_count);
    STREAM_ARRAY(s, t->split_from, asset->output_count - body->whole->output_count);
    STREAM_ARRAY(s, asset->edges, asset->edge_count);
    STREAM_ARRAY(s, asset->indices, asset->index_count);
    STREAM_ARRAY(s, asset->vertex_of_input, asset->output_count);
    STREAM_ARRAY(s, body->cut, asset->edge_count);
}

static void follow_originals(sup_live_body *body) {
    sup_tearing *t = body->tearing;
    for (uint32_t v = body->whole->vertex_count; v < t->asset.vertex_count; v++)
        sup_tear_copy_vertex(body, t->original[v], v);
}

void sup_tearing_stream(sup_stream *s, sup_live_body *body) {
    sup_tearing *t = body->tearing;
    uint32_t version = sup_stream_count(s, t->version);
    bool is_torn = sup_stream_count(s, body->state->torn) > 0;
    if (version != t->version)
        sup_tear_clear_copies(body);
    if (is_torn)
        stream_tears(s, body);
    if (s->from && is_torn)
        follow_originals(body);
    if (version == t->version)
        return;
    if (is_torn) {
        sup_tear_lay_out(body);
        sup_tear_redraw(body);
    } else {
        sup_tearing_mend(body);
    }
    t->version = version;
    if (body->pins.anchors)
        body->pins.anchors->paths_stale = true;
}
