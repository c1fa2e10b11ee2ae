// `supple bake`.
#ifndef CLI_BAKE_H
#define CLI_BAKE_H

#include "cli/request.h"
#include "cli/terminal.h"

bool cli_bake(cli_request *request, cli_terminal *terminal);

#endif
