// The rows that every def with a sup_inertia has in its table.
#ifndef SUP_INERTIA_PARAMS_H
#define SUP_INERTIA_PARAMS_H

#include "core/def.h"
#include <math.h>

extern const char *const sup_teleport_names[];

// clang-format off
#define SUP_INERTIA_ROWS(def) \
    {SUP_ROW(def, inertia.anchor_inertia, FLOAT), SUP_KEYABLE, "", 0, 1, {0}, NULL, \
     "The share of the anchor's motion that it feels"}, \
    {SUP_ROW(def, inertia.world, FLOAT), SUP_KEYABLE, "", 0, 1, {1}, NULL, \
     "The share that it feels of the root's travel and turning, relative to the anchor"}, \
    {SUP_ROW(def, inertia.smoothing, FLOAT), SUP_KEYABLE, "s", 0, 100, {0}, NULL, \
     "The time constant of a low-pass on the root's felt velocity"}, \
    {SUP_ROW(def, inertia.speed_limit, FLOAT), SUP_KEYABLE, "m/s", 0, INFINITY, {INFINITY}, NULL, \
     "The most of the root's speed that it feels, after `world`"}, \
    {SUP_ROW(def, inertia.rotation_limit, FLOAT), SUP_KEYABLE, "°/s", 0, INFINITY, {INFINITY}, NULL, \
     "The most of the root's turning that it feels, after `world`"}, \
    {SUP_ROW(def, inertia.local, FLOAT), SUP_KEYABLE, "", 0, 1, {1}, NULL, \
     "The share that it feels of animation: the motion of its pins' centre relative to the root"}, \
    {SUP_ROW(def, inertia.local_speed_limit, FLOAT), SUP_KEYABLE, "m/s", 0, INFINITY, {INFINITY}, NULL, \
     "The most of the animation's speed that it feels, after `local`"}, \
    {SUP_ROW(def, inertia.local_rotation_limit, FLOAT), SUP_KEYABLE, "°/s", 0, INFINITY, {INFINITY}, NULL, \
     "The most of the animation's turning that it feels, after `local`"}, \
    {SUP_ROW(def, inertia.local_depth, FLOAT), SUP_KEYABLE, "", 0, 1, {0}, NULL, \
     "Felt local motion is times 1 − `local_depth`·(1 − d), with d from 0 at the pins to 1 at the tips"}, \
    {SUP_ROW(def, inertia.centrifugal, FLOAT), SUP_KEYABLE, "", 0, 100, {0}, NULL, \
     "Adds this multiple of the centrifugal acceleration of the felt rotation"}, \
    {SUP_ROW(def, inertia.particle_speed_limit, FLOAT), SUP_KEYABLE, "m/s", 0, INFINITY, {INFINITY}, NULL, \
     "The most speed that any point keeps, in the felt frame"}, \
    {SUP_ROW(def, inertia.teleport, ENUM), SUP_PARAM_LIVE, "", 0, 2, {0}, sup_teleport_names, \
     "After a jump, `reset` starts again from the pose, and `keep` carries on as if nothing had moved"}, \
    {SUP_ROW(def, inertia.teleport_distance, FLOAT), SUP_KEYABLE, "m", 0, 1e9F, {0.5F}, NULL, \
     "A jump goes this far in one update, beyond what the last velocity explains"}, \
    {SUP_ROW(def, inertia.teleport_angle, FLOAT), SUP_KEYABLE, "°", 0, 180, {90}, NULL, \
     "A jump turns this far in one update"}
// clang-format on

#endif
