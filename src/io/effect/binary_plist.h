// Apple's binary property list, which Xcode makes when it copies a .plist into an app.
#ifndef IO_EFFECT_BINARY_PLIST_H
#define IO_EFFECT_BINARY_PLIST_H

#include "io/support/file.h"

bool io_is_binary_plist(io_bytes file);

typedef void io_plist_visitor(const char *key, const char *text, void *user);

// Gives each number, truth, string and block of data in the top dictionary, as the text that XML
// would hold. Lists and dictionaries within it are never entered, so they can make no cycle.
bool io_read_binary_plist(const char *path, io_bytes file, io_plist_visitor *visit, void *user,
                          sup_error *error);

#endif
