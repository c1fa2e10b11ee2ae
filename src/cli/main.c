// The supple command. docs/command.md describes it.
#include "cli/bake.h"
#include "cli/cook.h"
#include "cli/edit/edit.h"
#include "cli/info.h"
#include "cli/input.h"
#include "cli/manual.h"

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

static bool check(cli_request *request, cli_terminal *terminal) {
    io_scene scene;
    cli_saved_scene unused;
    bool ok = cli_load_input(request, &scene, &unused, terminal);
    io_scene_free(&scene);
    io_say(&terminal->log, IO_NOTE, "%s has %u error%s and %u warning%s", request->input,
           terminal->errors, plural(terminal->errors), terminal->warnings,
           plural(terminal->warnings));
    return ok;
}

static bool run(cli_request *request, cli_terminal *terminal) {
    sup_error error;
    if (request->wants_help)
        cli_print_help(stdout);
    else if (request->wants_version)
        (void)printf("supple %s\n", sup_version());
    else if (request->command == CLI_PARAMETERS)
        cli_print_parameters(stdout);
    else if (request->command == CLI_SCHEMA)
        cli_print_schema(stdout);
    else if (request->command == CLI_BAKE)
        return cli_bake(request, terminal);
    else if (request->command == CLI_COOK)
        return cli_cook(request, terminal);
    else if (request->command == CLI_EDIT)
        return cli_edit(request, terminal);
    else if (request->command == CLI_CHECK)
        return check(request, terminal);
    else if (!cli_info(request->input, request->as_json, stdout, &terminal->log, &error))
        return cli_fail(terminal, &error);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    io_say(&terminal->log, IO_ERROR, "cannot write to standard output");
    return false;
}

int main(int count, char **arguments) {
    io_guard_library_memory();
    cli_terminal terminal;
    cli_terminal_init(&terminal);
    cli_request request;
    sup_error error;
    int status = CLI_BAD_USAGE;
    if (cli_parse(arguments + (count > 0), &request, &error)) {
        status = run(&request, &terminal) ? CLI_DONE : CLI_FAILED;
    } else {
        cli_fail(&terminal, &error);
        io_say(&terminal.log, IO_NOTE, "`supple --help` lists the commands, with examples");
    }
    io_arena_free(&request.arena);
    return status;
}
