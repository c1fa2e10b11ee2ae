// The rest shape at the body's scale, and the masses that follow from it.
#ifndef SUP_SOFT_REST_H
#define SUP_SOFT_REST_H

#include "soft/body.h"

void sup_rest_measure(sup_live_body *body);
void sup_rest_weigh(sup_live_body *body);

#endif
