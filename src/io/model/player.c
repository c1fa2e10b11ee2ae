#include "io/model/player.h"

#include <math.h>
#include <stdlib.h>

static bool start_clip(const io_player *player, const io_clip *clip, sup_error *error) {
    sup_channel *channels = IO_ALLOCATE(sup_channel, clip->channel_count);
    sup_clip_def def = sup_clip_def_default();
    def.channels = channels;
    for (const io_channel *c = clip->channels; c < clip->channels + clip->channel_count; c++)
        if (c->property != SUP_PROPERTY_MORPH_WEIGHTS)
            channels[def.channel_count++] =
                (sup_channel){player->nodes[c->node], c->property, c->keys};
    bool ok = sup_clip_create(player->world, &def, &(sup_clip){0}, error) == SUP_OK;
    free(channels);
    return ok;
}

bool io_player_begin(io_player *player, const io_model *model, const io_clip *clip, float rate,
                     sup_error *error) {
    *player = (io_player){.nodes = IO_ALLOCATE(sup_node, model->node_count),
                          .locals = IO_ALLOCATE(sup_transform, model->node_count),
                          .node_count = model->node_count};
    sup_world_def world = sup_world_def_default();
    world.step_rate = rate;
    if (sup_world_create(&world, &player->world, error) != SUP_OK)
        return false;
    for (uint32_t i = 0; i < model->node_count; i++) {
        sup_node_def def = sup_node_def_default();
        def.transform = model->nodes[i].transform;
        if (sup_node_create(player->world, &def, &player->nodes[i], error) != SUP_OK)
            return false;
    }
    return start_clip(player, clip, error);
}

bool io_player_seek(io_player *player, double time, sup_error *error) {
    sup_world *world = player->world;
    if (sup_world_step(world, fmax(0, time - sup_world_time(world)), error) != SUP_OK)
        return false;
    for (uint32_t i = 0; i < player->node_count; i++)
        if (sup_node_get_transform(world, player->nodes[i], &player->locals[i], error) != SUP_OK)
            return false;
    return true;
}

void io_player_free(io_player *player) {
    sup_world_destroy(player->world);
    free(player->nodes);
    free(player->locals);
}
