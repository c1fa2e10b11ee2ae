// Games often turn on flush-to-zero, which changes results. Calls that compute simulation state
// switch to IEEE 754's default mode, and back before they return.
#ifndef SUP_CORE_FLOAT_MODE_H
#define SUP_CORE_FLOAT_MODE_H

#include <stdint.h>

// Returns the host's mode.
uint64_t sup_float_mode_enter(void);
void sup_float_mode_leave(uint64_t host_mode);

#endif
