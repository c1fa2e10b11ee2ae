// Files that must not outlive the process, however it ends.
#ifndef IO_SUPPORT_TEMPORARY_H
#define IO_SUPPORT_TEMPORARY_H

#include <stdbool.h>

// Makes a file in the folder that holds `beside`, with what the umask leaves of `mode`. Where
// the system allows, it has no name and `*name` is null, so that even a kill leaves nothing.
// Returns its descriptor, or minus the errno.
int io_temporary_create(const char *beside, unsigned mode, char **name);

// Gives a file that has no name a hidden one. Returns 0 or the errno.
int io_temporary_name(int descriptor, const char *beside, char **name);

// Removes the file unless it is kept, and clears `*name`, which may be null.
void io_temporary_forget(char **name, bool is_kept);

// Has every named one removed at exit(), and before a signal such as Ctrl-C's ends the process. A
// file-size limit then fails the write, as a full disk does. For a program to call at its start.
void io_temporaries_clean_up_on_exit(void);

// `name` in the folder that holds `path`. The caller frees it.
char *io_path_beside(const char *path, const char *name);

#endif
