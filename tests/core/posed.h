// A transform from its three parts.
#ifndef TESTS_CORE_POSED_H
#define TESTS_CORE_POSED_H

#include <supple/supple.h>

static inline sup_transform posed(sup_vec3 position, sup_vec3 degrees, sup_vec3 scale) {
    return (sup_transform){
        {position.x, position.y, position.z}, sup_quat_from_euler(degrees), scale};
}

#endif
