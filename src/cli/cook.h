// `supple cook`.
#ifndef CLI_COOK_H
#define CLI_COOK_H

#include "cli/request.h"
#include "cli/terminal.h"

bool cli_cook(cli_request *request, cli_terminal *terminal);

#endif
