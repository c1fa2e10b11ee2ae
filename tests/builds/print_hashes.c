// Prints "ISA HASH" for the reference scene on each instruction set that runs here.
// The argument "large" picks the large scene.
#include "core/reference_scene.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    bool large = argc > 1 && !strcmp(argv[1], "large");
    for (sup_isa isa = SUP_ISA_SCALAR; sup_isa_name(isa); isa++)
        if (sup_isa_available(isa))
            printf("%s %" PRIx64 "\n", sup_isa_name(isa), reference_scene_hash(isa, NULL, large));
    return 0;
}
