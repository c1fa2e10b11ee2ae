#include "cli/manual.h"

#include "io/model/read.h"
#include <supple/supple.h>

static const char commands[] =
    "Simulates soft bodies, cloth, hair and particles, and bakes them to files.\n"
    "\n"
    "Usage:\n"
    "  supple edit [SCENE|MODEL]      Tune it in a web browser while it plays\n"
    "  supple bake MODEL -o FILE...   Drop a model on a floor\n"
    "  supple bake A.vrm -o FILE...   Move an avatar about, to show its spring bones\n"
    "  supple bake EFFECT -o FILE...  Play a particle effect (.psi, .plist or .pex)\n"
    "  supple bake SCENE -o FILE...   Simulate a scene (.json, or a cooked .sup)\n"
    "  supple cook SCENE -o FILE.sup  Make the file that a game or a web page plays\n"
    "  supple check SCENE             List its errors and warnings, without simulating\n"
    "  supple info MODEL [--json]     Show a model's nodes, clips, size and maps\n"
    "  supple parameters              List every key of a scene, with its unit and range\n"
    "  supple schema                  Print the scene's JSON Schema, for a text editor\n"
    "  supple --help | --version\n"
    "\n"
    "Examples:\n"
    "  supple bake duck.glb --material rubber -o baked.glb -o preview.webp\n"
    "  supple bake skirt.obj --save-scene skirt.json     # a scene to start from\n"
    "  supple bake skirt.json --fps 24 -o skirt.pc2 --report report.json\n"
    "  supple bake fire.plist --start 2 --duration 1 -o fire.flipbook.png\n"
    "\n";

static const char outputs[] =
    "Outputs: .glb        the animated scene, for Blender and game engines\n"
    "         .webp .png  an animated preview; a contact sheet\n"
    "         .pc2 .mdd   a point cache of one body\n"
    "         .csv        every vertex and particle in every frame\n"
    "         .flipbook.png  a sprite sheet with alpha, with a .flipbook.json\n"
    "         .vat.exr .vat.png  a vertex animation texture, with a .vat.json and a .vat.glb\n"
    "\n";

static const char options[] =
    "Options of bake:\n"
    "  -o, --output FILE    Write this file, by its extension; may be repeated\n"
    "  --material NAME      What a MODEL is made of [rubber if solid, else cotton]\n"
    "  --save-scene FILE    Write the scene that was made for a MODEL or an EFFECT\n"
    "  --start SECONDS      Begin this far into the scene; the duration counts from there [0]\n"
    "  --duration SECONDS   In place of the scene's [its clip's length, else 4]\n"
    "  --fps N              Frames written a second; the motion stays the same [60]\n"
    "  --clip NAME          Play this clip on the model: a name, an index or a file\n"
    "  --object NAME        Write only this object to all but previews\n"
    "  --preview-size WxH   Pixels of a .webp or .png, such as 960x540\n"
    "  --show LIST          Draw colliders,bones,centers over a preview\n"
    "  --layout index|uv    Where a texture holds each vertex [index]\n"
    "  --size N             Texels across a frame of a texture or a flipbook\n"
    "  --bits 8|16|32       In each channel of a texture [16 for PNG, 32 for EXR]\n"
    "  --vat supple|openvat Whose shaders will play a texture [supple]\n"
    "  --report FILE        Write the hash, the time taken and each object's measures\n"
    "  --threads N          [one for each core]\n"
    "  --isa NAME           scalar, sse2, avx2, avx512 or neon [the fastest]\n"
    "\n"
    "Options of edit, which also takes an EFFECT or a folder, and then others that it may read:\n"
    "  --port N             Listen on this port of 127.0.0.1 [any that is free]\n"
    "  --no-open            Print the address, and open no browser\n"
    "\n";

void cli_print_help(FILE *out) {
    (void)fprintf(out, "%sModels:  %s\n%s%sMaterials:", commands, io_model_extensions().text,
                  outputs, options);
    for (int i = SUP_MATERIAL_NONE + 1; sup_material_name((sup_material)i); i++)
        (void)fprintf(out, " %s", sup_material_name((sup_material)i));
    (void)fputs(" none\nExit status: 0 done, 1 bad input or failed output, 2 bad usage\n", out);
}
