// The parameters of an emitter, and of a query.
#ifndef SUP_PARTICLES_PARAMS_H
#define SUP_PARTICLES_PARAMS_H

#include "core/def.h"

extern const sup_def_table sup_emitter_table, sup_particle_query_table;

#endif
