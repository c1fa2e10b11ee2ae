#include "support/testing.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void check_between(double value, double low, double high, const char *expression, const char *file,
                   int line) {
    if (value >= low && value <= high)
        return;
    print_error("%s is %.9g; expected %.9g to %.9g\n", expression, value, low, high);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part))
        return;
    print_error("\"%s\" does not contain \"%s\"\n", text, part);
    _fail(file, line);
}

double random_between(uint64_t *seed, double low, double high) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(*seed >> 11) / 9007199254740992.0;
}

static const char *joined(const char *folder, const char *name) {
    static char paths[1 << 20];
    static size_t used;
    char *path = paths + used;
    used += (size_t)snprintf(path, sizeof paths - used, "%s/%s", folder, name) + 1;
    assert_true(used < sizeof paths);
    return path;
}

const char *shared_asset(const char *name) {
    if (access(SUPPLE_SHARED_DIR "/assets", R_OK) != 0)
        skip();
    return joined(SUPPLE_SHARED_DIR "/assets", name);
}

static char scratch_folder[] = "/tmp/supple-test-XXXXXX";

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch_folder(void) {
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
    static bool made;
    if (!made) {
        assert_non_null(mkdtemp(scratch_folder));
        assert_int_equal(atexit(remove_scratch_folder), 0);
        made = true;
    }
    return joined(scratch_folder, name);
}

const char *scratch_file(const char *name, const void *data, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_text(const char *name, const char *text) {
    return scratch_file(name, text, strlen(text));
}
