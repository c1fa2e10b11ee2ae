// `supple edit`. docs/editor.md describes it, and docs/editor-server.md its server.
#ifndef CLI_EDIT_EDIT_H
#define CLI_EDIT_EDIT_H

#include "cli/request.h"
#include "cli/terminal.h"

// Returns once it is interrupted.
bool cli_edit(cli_request *request, cli_terminal *terminal);

#endif
