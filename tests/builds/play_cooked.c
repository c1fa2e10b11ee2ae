// Plays a .sup on two threads as a game would, and prints the hash of its bake. It is also C++.
#include <inttypes.h>
#include <stdio.h>
#include <supple/supple.h>

static unsigned char bytes[1 << 21];

static uint64_t play(sup_world *world, const sup_scene_view *view, double step_rate) {
    uint64_t hash = sup_world_mix_hash(world, 0);
    uint64_t steps = view->preroll_steps + (uint64_t)(view->duration * step_rate + 1e-6);
    for (uint64_t step = 1; step <= steps; step++) {
        sup_world_step(world, (double)step / step_rate - sup_world_time(world), NULL);
        hash = sup_world_mix_hash(world, hash);
    }
    return hash;
}

int main(int count, char **words) {
    FILE *file = count == 2 ? fopen(words[1], "rb") : NULL;
    if (!file)
        return 2;
    size_t size = fread(bytes, 1, sizeof bytes, file);
    (void)fclose(file);

    sup_error error;
    sup_scene *scene = NULL;
    sup_thread_pool *pool = NULL;
    sup_world *world = NULL;
    sup_scene_instance instance;
    sup_world_def world_def = sup_world_def_default();
    sup_scene_instance_def def = sup_scene_instance_def_default();
    bool failed = sup_scene_load(bytes, size, NULL, &scene, &error) ||
                  sup_scene_get_world_def(scene, &world_def, &error) ||
                  sup_thread_pool_create(2, NULL, &pool, &error);
    world_def.scheduler = sup_thread_pool_scheduler(pool);
    def.scene = scene;
    failed = failed || sup_world_create(&world_def, &world, &error) ||
             sup_scene_instance_create(world, &def, &instance, &error);
    if (failed)
        (void)fprintf(stderr, "%s\n", error.message);
    else
        printf("%016" PRIx64 "\n", play(world, sup_scene_get_view(scene), world_def.step_rate));
    sup_world_destroy(world);
    sup_thread_pool_destroy(pool);
    sup_scene_destroy(scene);
    return failed;
}
