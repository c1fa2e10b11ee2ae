// Particles against the world's colliders.
#ifndef SUP_PARTICLES_BOUNCE_H
#define SUP_PARTICLES_BOUNCE_H

#include "particles/hop.h"

// Sweeps those of a block that collide from where they started to where the hop has put them.
void sup_bounce_block(const sup_hopping *hopping, const sup_block_of *block,
                      const sup_starts *starts);

#endif
