// The particle kernels. Include one instruction set's header first.
#ifndef SUP_PARTICLES_KERNELS_TABLE_H
#define SUP_PARTICLES_KERNELS_TABLE_H

#include "particles/kernels/flight.h"
#include "particles/kernels/instances.h"
#include "particles/kernels/launches.h"
#include "particles/kernels/looks.h"
#include "particles/kernels/places.h"

#define SUP_PARTICLE_KERNEL_TABLE                                                                  \
    {                                                                                              \
        fly_block, add_block_eddies, look_at_block, pick_block_outside, pick_block_near,           \
            launch_block, put_instances                                                            \
    }

#endif
