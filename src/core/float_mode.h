// Games often turn on flush-to-zero, which changes results. Calls that compute simulation state
// switch to IEEE 754's default mode, and back before they return.
#ifndef SUP_CORE_FLOAT_MODE_H
#define SUP_CORE_FLOAT_MODE_H

#include <supple/base.h>

// Returns the host's mode.
uint64_t sup_float_mode_enter(void);
void sup_float_mode_leave(uint64_t host_mode);

static inline sup_status leave_with(uint64_t host_mode, sup_status status) {
    sup_float_mode_leave(host_mode);
    return status;
}

#endif
