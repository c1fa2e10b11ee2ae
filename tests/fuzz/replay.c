// Usage: fuzz_replay TARGET FILE...
// Runs a target once on each file, without libFuzzer, naming each on standard error first.
#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    REQUIRE(count > 2);
    io_bytes *files = IO_ALLOCATE(io_bytes, (size_t)count);
    for (int i = 2; i < count; i++) { // before the target's fence goes up
        REQUIRE(io_read_file(arguments[i], &files[i], NULL));
        files[i].data = io_resize(files[i].data, files[i].size, 1); // so that an overrun shows
    }
    fuzz_function *run = start_target(arguments[1]);
    for (int i = 2; i < count; i++) {
        (void)fprintf(stderr, "%s\n", arguments[i]);
        run(files[i].data, files[i].size);
        free(files[i].data);
    }
    free(files);
    return 0;
}
