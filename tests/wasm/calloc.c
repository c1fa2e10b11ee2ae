// The reference module has no libc of its own, and supple.wasm exports only malloc and free.
#include <stdlib.h>
#include <string.h>

__attribute__((no_builtin)) void *calloc(size_t nmemb, size_t size) {
    void *block = malloc(nmemb * size);
    return block ? memset(block, 0, nmemb * size) : NULL;
}
