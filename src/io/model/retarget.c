#include "io/model/retarget.h"

#include "io/support/spelling.h"
#include <stdlib.h>
#include <string.h>

io_rig io_rig_of(io_arena *arena, const io_model *model) {
    uint32_t *morph_counts = IO_ARENA_NEW(arena, uint32_t, model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++)
        morph_counts[i] = io_model_morph_count(model, i);
    return (io_rig){.nodes = io_arena_copy(arena, model->nodes, model->node_count, sizeof(io_node)),
                    .morph_counts = morph_counts,
                    .node_count = model->node_count};
}

// The rig's node for each of the source's, or IO_NONE. Those that share a name pair up in order.
static uint32_t *match_names(const io_model *source, const io_rig *rig) {
    json_t *unmatched = json_object();
    for (uint32_t i = rig->node_count; i-- > 0;) {
        const char *name = rig->nodes[i].name;
        if (!json_object_get(unmatched, name))
            json_object_set_new_nocheck(unmatched, name, json_array());
        json_array_append_new(json_object_get(unmatched, name), json_integer(i));
    }
    uint32_t *matches = IO_ALLOCATE(uint32_t, source->node_count);
    for (uint32_t i = 0; i < source->node_count; i++) {
        json_t *namesakes = io_get_named(unmatched, source->nodes[i].name);
        size_t count = *source->nodes[i].name ? json_array_size(namesakes) : 0;
        matches[i] =
            count ? (uint32_t)json_integer_value(json_array_get(namesakes, count - 1)) : IO_NONE;
        if (count)
            json_array_remove(namesakes, count - 1);
    }
    json_decref(unmatched);
    return matches;
}

bool io_retarget(io_arena *arena, const io_model *source, const io_clip *clip, const io_rig *rig,
                 io_retargeted *result, sup_error *error) {
    io_clip fitted = {clip->name, clip->duration,
                      IO_ARENA_NEW(arena, io_channel, clip->channel_count), 0};
    uint32_t *matches = match_names(source, rig);
    const io_node *lost = NULL;
    for (const io_channel *c = clip->channels; c < clip->channels + clip->channel_count; c++) {
        uint32_t node = matches[c->node];
        if (node != IO_NONE && (c->property != SUP_PROPERTY_MORPH_WEIGHTS ||
                                rig->morph_counts[node] == io_model_morph_count(source, c->node)))
            fitted.channels[fitted.channel_count++] = (io_channel){node, c->property, c->keys};
        else if (!lost)
            lost = &source->nodes[c->node];
    }
    free(matches);
    *result = (io_retargeted){fitted, NULL};
    if (!lost)
        return true;
    const char *example =
        *lost->name ? lost->name : io_arena_print(arena, "#%u", lost->source_index);
    if (fitted.channel_count == 0)
        return IO_FAIL(error, SUP_ERROR_BAD_DATA,
                       "the model has none of the nodes that this clip moves, such as \"%s\"; they "
                       "are matched by name",
                       example);
    result->warning = io_arena_print(
        arena, "%u of the clip's %u channels are left out, since the model has no node like \"%s\"",
        clip->channel_count - fitted.channel_count, clip->channel_count, example);
    return true;
}
