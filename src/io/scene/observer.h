// Lets an editor see how a scene's text became its objects.
#ifndef IO_SCENE_OBSERVER_H
#define IO_SCENE_OBSERVER_H

#include "io/scene/maps.h"

// Either function may be null.
typedef struct scene_observer {
    // For each map that is read. What `target` points to lasts only for the call.
    void (*see_map)(const scene_value *value, const scene_map_target *target, const sup_map *map,
                    void *user);
    // Once all is loaded, even with errors. The document and the maps last until it returns.
    void (*see_scene)(scene_loader *loader, void *user);
    void *user;
} scene_observer;

#endif
