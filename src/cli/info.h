// `supple info`: what a model or a particle effect holds.
#ifndef CLI_INFO_H
#define CLI_INFO_H

#include "io/support/report.h"
#include <stdio.h>

// Writes nothing to `out` if it fails.
bool cli_info(const char *path, bool as_json, FILE *out, const io_log *log, sup_error *error);

#endif
