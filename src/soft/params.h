#ifndef SUP_SOFT_PARAMS_H
#define SUP_SOFT_PARAMS_H

#include "core/def.h"

#define SUP_MAX_SUBSTEPS 4096

extern const sup_def_table sup_soft_body_table;

#endif
