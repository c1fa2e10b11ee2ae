#include "cli/edit/edit.h"

#include "cli/edit/server.h"
#include "io/support/fence.h"
#include "io/support/file.h"
#include "io/support/memo.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <limits.h>
#include <mach-o/dyld.h>
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

static const char *own_path(io_arena *arena) {
#ifdef __APPLE__
    char path[PATH_MAX] = "";
    (void)_NSGetExecutablePath(path, &(uint32_t){sizeof path});
#else
    const char *path = "/proc/self/exe";
#endif
    return io_arena_adopt(arena, realpath(path, NULL));
}

static bool find_page(io_arena *arena, edit_site *site, sup_error *error) {
    const char *own = own_path(arena), *folder = own ? io_real_folder(arena, own) : NULL;
    const char *const places[] = {"editor", EDIT_INSTALLED_PAGE};
    for (size_t i = 0; folder && i < sizeof places / sizeof *places; i++) {
        site->page = io_arena_print(arena, "%s%s", folder, places[i]);
        if (io_exists(io_arena_print(arena, "%s/index.html", site->page)))
            return true;
    }
    return IO_FAIL(error, SUP_ERROR_IO,
                   "the editor's page has not been built: it is neither in %s nor in %s, from the "
                   "command's folder; run `make editor`",
                   places[0], places[1]);
}

// The server works in the scene's folder, so that the page and all messages name files from there.
static bool enter_folder(cli_request *request, edit_site *site, sup_error *error) {
    const char *input = request->input ? request->input : ".";
    struct stat status;
    bool exists = stat(input, &status) == 0, is_folder = exists && S_ISDIR(status.st_mode);
    if (!exists && edit_kind_of(input) != EDIT_SCENE)
        return IO_FAIL(error, SUP_ERROR_IO,
                       "%s: there is no such file; to start a new scene, end its name in .json",
                       input);
    if (io_has_extension(input, ".sup") && !is_folder)
        return IO_FAIL(error, SUP_ERROR_UNSUPPORTED,
                       "%s is cooked; edit the scene that it came from", input);
    site->file = is_folder ? NULL : io_file_name(input);
    site->folder = io_real_folder(
        &request->arena, is_folder ? io_arena_print(&request->arena, "%s/", input) : input);
    if (!site->folder)
        return IO_FAIL(error, SUP_ERROR_IO, "%s: its folder does not exist", input);
    for (uint32_t i = 0; i < request->readable_count; i++)
        if (!io_fence_add(request->readable[i], false, error))
            return false;
    return (!exists || io_fence_add(input, true, error)) &&
           io_fence_add(site->folder, true, error) &&
           (chdir(site->folder) == 0 ||
            IO_FAIL(error, SUP_ERROR_IO, "%s: cannot enter it: %s", site->folder, strerror(errno)));
}

// Apart from the terminal, so that Ctrl-C here leaves the browser open.
static void open_browser(const char *address) {
    const char *chosen = getenv("BROWSER"), *program = chosen && *chosen ? chosen : OPENER;
    if (fork() != 0)
        return;
    (void)setsid();
    int nowhere = open("/dev/null", O_RDWR), told = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    for (int stream = 0; stream <= STDERR_FILENO; stream++)
        (void)dup2(nowhere, stream);
    (void)execlp(program, program, address, (char *)NULL);
    (void)dprintf(told, "Cannot run %s, so open that address in a browser.\n", program);
    _exit(1);
}

bool cli_edit(cli_request *request, cli_terminal *terminal) {
    edit_server server = {0};
    sup_error error;
    if (!find_page(&request->arena, &server.site, &error) ||
        !enter_folder(request, &server.site, &error) ||
        !edit_server_start(&server, (uint16_t)request->port, &error))
        return cli_fail(terminal, &error);
    io_say(&terminal->log, IO_NOTE, "Editing in %s until Ctrl-C, at", server.site.folder);
    (void)printf("http://127.0.0.1:%u/%s/\n", server.port, server.token);
    (void)fflush(NULL);
    if (!request->opens_no_browser) {
        server.ticket_expiry = time(NULL) + EDIT_TICKET_SECONDS;
        open_browser(
            io_arena_print(&request->arena, "http://127.0.0.1:%u/%s/", server.port, server.ticket));
    }
    io_memo_start();
    edit_server_run(&server);
    return true;
}
