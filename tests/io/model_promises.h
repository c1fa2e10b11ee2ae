#ifndef TESTS_IO_MODEL_PROMISES_H
#define TESTS_IO_MODEL_PROMISES_H

#include "io/model/model.h"

// What the rest of the program relies on: indices in range, finite numbers, parents first.
void assert_model_keeps_promises(const io_model *model);

#endif
