// The texts that the command prints about itself.
#ifndef CLI_MANUAL_H
#define CLI_MANUAL_H

#include <stdio.h>

void cli_print_help(FILE *out);

// Markdown, from the core's tables. docs/parameters.md is a copy of it.
void cli_print_parameters(FILE *out);

#endif
