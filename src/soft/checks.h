// What a table of ranges cannot check: whether a setting suits a body's mesh.
#ifndef SUP_SOFT_CHECKS_H
#define SUP_SOFT_CHECKS_H

#include "soft/body.h"

// Once it has its def and its asset.
sup_status sup_body_check_def(const sup_live_body *body, sup_error *error);

sup_status sup_body_check_binding(const sup_live_body *body, const sup_binding *binding,
                                  sup_error *error);

#endif
