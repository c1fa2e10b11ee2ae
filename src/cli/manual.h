// The texts that the command prints about itself.
#ifndef CLI_MANUAL_H
#define CLI_MANUAL_H

#include <stdio.h>

void cli_print_help(FILE *out);

// Markdown, from the tables of keys and parameters. docs/parameters.md is a copy of it.
void cli_print_parameters(FILE *out);

// JSON Schema, from the same tables. schema/scene.schema.json is a copy of it.
void cli_print_schema(FILE *out);

#endif
