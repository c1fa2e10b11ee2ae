#include "cli/request.h"

#include "cli/formats.h"
#include "io/effect/effect.h"
#include "io/model/read.h"
#include "io/scene/suggest.h"
#include "io/support/decimal_comma.h"
#include "io/support/file.h"
#include <stdlib.h>
#include <string.h>

#define MISUSE(error, ...) IO_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

// In the order of cli_command.
static const char *const command_names[] = {"bake",       "cook",   "check", "info",
                                            "parameters", "schema", "edit",  NULL};

typedef enum flag {
    OUTPUT,
    REPORT,
    SAVE_SCENE,
    OBJECT,
    PREVIEW_SIZE,
    SHOW,
    THREADS,
    ISA,
    LAYOUT,
    SIZE,
    BITS,
    VAT,
    MATERIAL, // `check` takes the flags from here to DURATION
    CLIP,
    FPS,
    START,
    DURATION,
    PORT,
    JSON, // from here on they take no value
    NO_OPEN
} flag;

// In that order.
static const char *const flag_names[] = {
    "--output", "--report", "--save-scene", "--object", "--preview-size", "--show",     "--threads",
    "--isa",    "--layout", "--size",       "--bits",   "--vat",          "--material", "--clip",
    "--fps",    "--start",  "--duration",   "--port",   "--json",         "--no-open",  NULL};

static bool takes_flag(cli_command command, flag which) {
    if (which == PORT || which == NO_OPEN)
        return command == CLI_EDIT;
    if (command == CLI_COOK)
        return which == OUTPUT || (which >= MATERIAL && which <= DURATION && which != START);
    return which == JSON ? command == CLI_INFO
                         : command == CLI_BAKE || (command == CLI_CHECK && which >= MATERIAL);
}

static bool parse_number(io_arena *arena, const char *text, double min, double max, double *number,
                         sup_error *error) {
    const char *fault = io_decimal_comma_fault(arena, text);
    if (fault)
        return MISUSE(error, "%s", fault);
    char *end;
    *number = strtod(text, &end);
    return (end != text && !*end && *number >= min && *number <= max) ||
           MISUSE(error, "must be a number from %g to %g, not \"%s\"", min, max, text);
}

// Returns where the digits end, or null if they are not in range.
static const char *parse_whole(const char *text, uint32_t min, uint32_t max, uint32_t *number) {
    char *end;
    unsigned long value = strtoul(text, &end, 10);
    *number = (uint32_t)value;
    return *text >= '0' && *text <= '9' && value >= min && value <= max ? end : NULL;
}

static bool parse_threads(const char *text, cli_request *request, sup_error *error) {
    const char *end = parse_whole(text, 1, CLI_MAX_THREADS, &request->threads);
    return (end && !*end) ||
           MISUSE(error, "must be a whole number from 1 to %d, not \"%s\"", CLI_MAX_THREADS, text);
}

static bool parse_port(const char *text, cli_request *request, sup_error *error) {
    const char *end = parse_whole(text, 0, UINT16_MAX, &request->port);
    return (end && !*end) ||
           MISUSE(error, "must be a whole number from 0 to %d, not \"%s\"", UINT16_MAX, text);
}

static bool parse_size(const char *text, cli_request *request, sup_error *error) {
    const char *end =
        parse_whole(text, CLI_MIN_PREVIEW_SIDE, CLI_MAX_PREVIEW_SIDE, &request->preview_width);
    end = end && (*end == 'x' || *end == 'X')
              ? parse_whole(end + 1, CLI_MIN_PREVIEW_SIDE, CLI_MAX_PREVIEW_SIDE,
                            &request->preview_height)
              : NULL;
    return (end && !*end) ||
           MISUSE(error, "must be like 640x480, each from %d to %d pixels, not \"%s\"",
                  CLI_MIN_PREVIEW_SIDE, CLI_MAX_PREVIEW_SIDE, text);
}

static bool check_choice(io_arena *arena, const char *text, const char *const *names,
                         sup_error *error) {
    return io_find_name(names, text) >= 0 ||
           MISUSE(error, "there is no \"%s\"; %s", text, io_suggest(arena, text, names));
}

static bool parse_isa(const char *text, cli_request *request, sup_error *error) {
    const char *names[SUP_ISA_NEON + 2] = {0};
    for (int i = 0; i <= SUP_ISA_NEON; i++)
        names[i] = sup_isa_name((sup_isa)i);
    if (!check_choice(&request->arena, text, names, error))
        return false;
    request->scene.isa = (sup_isa)io_find_name(names, text);
    return true;
}

static bool parse_shows(const char *text, cli_request *request, sup_error *error) {
    const char *const *names = IO_NAMES("colliders", "bones", "centers"); // by their bits
    do {
        int length = (int)strcspn(text, ",");
        const char *name = io_arena_print(&request->arena, "%.*s", length, text);
        if (!check_choice(&request->arena, name, names, error))
            return false;
        request->shows |= 1U << io_find_name(names, name);
        text += length;
    } while (*text++);
    return true;
}

static bool parse_texture_flag(flag which, const char *text, cli_request *request,
                               sup_error *error) {
    if (which == SIZE) {
        const char *end = parse_whole(text, 1, IO_VAT_MAX_SIDE, &request->vat.size);
        return (end && !*end) || MISUSE(error, "must be a whole number from 1 to %d, not \"%s\"",
                                        IO_VAT_MAX_SIDE, text);
    }
    request->texture_flag = flag_names[which];
    const char *const *names = which == LAYOUT ? IO_NAMES("index", "uv")
                               : which == VAT  ? IO_NAMES("supple", "openvat")
                                               : IO_NAMES("8", "16", "32");
    if (!check_choice(&request->arena, text, names, error))
        return false;
    int choice = io_find_name(names, text);
    if (which == LAYOUT)
        request->vat.by_uv = choice == 1;
    else if (which == VAT)
        request->vat.is_openvat = choice == 1;
    else
        request->bits = 8U << choice;
    return true;
}

static bool add_output(const char *path, cli_request *request, sup_error *error) {
    if (request->command == CLI_COOK && request->output_count > 0)
        return MISUSE(error, "is given twice, and `supple cook` writes one file");
    if ((request->command == CLI_COOK) != io_has_extension(path, ".sup"))
        return MISUSE(error,
                      "`supple cook` writes a .sup, and `supple bake` all other files, such as %s",
                      request->command == CLI_COOK ? path : "a .glb");
    if (request->output_count == CLI_MAX_OUTPUTS)
        return MISUSE(error, "one bake writes at most %d files", CLI_MAX_OUTPUTS);
    request->outputs[request->output_count++] = path;
    return request->command == CLI_COOK || cli_find_format(path, error) != NULL;
}

// A slip such as `--save-scene out.glb` must not put JSON in the place of a model or a bake.
static bool set_json_output(const char *path, const char **output, sup_error *error) {
    if (*output)
        return MISUSE(error, "is given twice, and writes one file");
    *output = path;
    return !(io_is_model_path(path) || io_is_effect_path(path) || cli_find_format(path, NULL) ||
             io_has_extension(path, ".sup")) ||
           MISUSE(error, "writes JSON, and %s is named like another format; end it in .json", path);
}

static bool set_flag(flag which, const char *text, cli_request *request, sup_error *error) {
    const char **texts[JSON] = {[OBJECT] = &request->object,
                                [MATERIAL] = &request->material,
                                [CLIP] = &request->scene.clip};
    if (texts[which])
        *texts[which] = text;
    switch (which) {
    case OUTPUT:
        return add_output(text, request, error);
    case REPORT:
        return set_json_output(text, &request->report, error);
    case SAVE_SCENE:
        return set_json_output(text, &request->saved_scene, error);
    case PREVIEW_SIZE:
        return parse_size(text, request, error);
    case SHOW:
        return parse_shows(text, request, error);
    case THREADS:
        return parse_threads(text, request, error);
    case PORT:
        return parse_port(text, request, error);
    case ISA:
        return parse_isa(text, request, error);
    case LAYOUT:
    case SIZE:
    case BITS:
    case VAT:
        return parse_texture_flag(which, text, request, error);
    case MATERIAL:
        return check_choice(&request->arena, text, io_material_names(&request->arena), error);
    case FPS:
        return parse_number(&request->arena, text, IO_MIN_FPS, IO_MAX_FPS, &request->scene.fps,
                            error);
    case START:
        return parse_number(&request->arena, text, 0, IO_MAX_DURATION, &request->scene.start,
                            error);
    case DURATION:
        request->scene.has_duration = true;
        return parse_number(&request->arena, text, 0, IO_MAX_DURATION, &request->scene.duration,
                            error);
    default:
        return true;
    }
}

// Takes "--flag VALUE" or "--flag=VALUE" from `*next`, a list that ends with null.
static bool parse_flag(char ***next, cli_request *request, sup_error *error) {
    const char *word = *(*next)++, *equals = strchr(word, '=');
    const char *name = io_arena_print(&request->arena, "%.*s", (int)strcspn(word, "="), word);
    int which = strcmp(name, "-o") == 0 ? OUTPUT : io_find_name(flag_names, name);
    if (which < 0)
        return MISUSE(error, "unknown option %s; %s", name,
                      io_suggest(&request->arena, name, flag_names));
    if (!takes_flag(request->command, (flag)which))
        return MISUSE(error, "`supple %s` does not take %s", command_names[request->command], name);
    if (which >= JSON) {
        *(which == JSON ? &request->as_json : &request->opens_no_browser) = true;
        return !equals || MISUSE(error, "%s takes no value", name);
    }
    const char *text = equals ? equals + 1 : **next;
    if (!text || !*text || (!equals && strncmp(text, "--", 2) == 0))
        return MISUSE(error, "%s needs a value", name);
    *next += !equals;
    if (set_flag((flag)which, text, request, error))
        return true;
    io_add_context(error, "%s", name);
    return false;
}

static bool parse_command(const char *word, cli_request *request, sup_error *error) {
    int command = io_find_name(command_names, word);
    if (command >= 0)
        request->command = (cli_command)command;
    else if (io_is_model_path(word) || io_has_extension(word, ".json"))
        return MISUSE(error, "a command comes first, as in: supple bake %s -o out.glb", word);
    else
        return MISUSE(error, "unknown command \"%s\"; %s", word,
                      io_suggest(&request->arena, word, command_names));
    return true;
}

static bool check_texture_flags(const cli_request *request, sup_error *error) {
    for (uint32_t i = 0; i < request->output_count; i++) {
        const char *path = request->outputs[i];
        if (request->bits == 8 && io_has_extension(path, ".vat.exr"))
            return MISUSE(error, "--bits: %s can have 16 or 32; for 8, write a .vat.png", path);
        if (request->bits == 32 && io_has_extension(path, ".vat.png"))
            return MISUSE(error, "--bits: %s can have 8 or 16; for 32, write a .vat.exr", path);
    }
    return !(request->vat.is_openvat && request->vat.by_uv) ||
           MISUSE(error, "--layout uv is for --vat supple; OpenVAT lays vertices out by index");
}

static bool takes_input(cli_command command) {
    return command != CLI_PARAMETERS && command != CLI_SCHEMA;
}

static bool check_flags(const cli_request *request, sup_error *error) {
    if (request->command == CLI_EDIT)
        return true;
    if (!request->input)
        return !takes_input(request->command) ||
               MISUSE(error, "`supple %s` needs a %s", command_names[request->command],
                      request->command == CLI_INFO ? "model" : "scene or a model");
    bool is_model = io_is_model_path(request->input);
    if (request->material && io_is_effect_path(request->input))
        return MISUSE(error, "--material is for a model, and %s is an effect", request->input);
    if (request->material && !is_model)
        return MISUSE(error, "--material is for a model; a scene gives each body a \"material\"");
    if (request->saved_scene && !is_model && !io_is_effect_path(request->input))
        return MISUSE(error, "--save-scene is for a model or an effect, and %s is neither",
                      request->input);
    bool is_cooked = io_has_extension(request->input, ".sup");
    if (request->command == CLI_INFO && (is_cooked || io_has_extension(request->input, ".json")))
        return MISUSE(error, "`supple info` is for a model or an effect; for a scene, use "
                             "`supple check`, or `supple bake` with --report -");
    if (is_cooked && request->command == CLI_COOK)
        return MISUSE(error, "%s is cooked already; cook the scene that it came from",
                      request->input);
    if (is_cooked && request->scene.clip)
        return MISUSE(
            error,
            "--clip: %s has only the clips that it was cooked with; give --clip to `supple cook`",
            request->input);
    if (request->command == CLI_COOK && !request->output_count)
        return MISUSE(error, "nothing to write; add -o FILE.sup");
    bool may_be_avatar = io_has_extension(request->input, ".vrm") && !request->material;
    if (request->scene.clip && is_model && !may_be_avatar)
        return MISUSE(error, "--clip is for a VRM, or a scene with a \"model\"; any other model "
                             "is dropped as its file poses it. `supple edit` makes such a scene");
    if (request->command == CLI_BAKE && !request->output_count && !request->report &&
        !request->saved_scene)
        return MISUSE(error, "nothing to write; add -o FILE, such as -o out.glb or -o out.webp");
    return true;
}

// These win over everything else on the line, mistakes included.
static bool asks_for_text(char **arguments, cli_request *request) {
    request->wants_help = strcmp(*arguments, "help") == 0;
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++) {
        request->wants_help |= io_find_name(IO_NAMES("--help", "-h"), *arguments) >= 0;
        request->wants_version |= strcmp(*arguments, "--version") == 0;
    }
    return request->wants_help || request->wants_version;
}

bool cli_parse(char **arguments, cli_request *request, sup_error *error) {
    *request = (cli_request){0};
    if (!*arguments)
        return MISUSE(error, "give a command, as in: supple bake model.glb -o out.webp");
    if (asks_for_text(arguments, request))
        return true;
    if (!parse_command(*arguments++, request, error))
        return false;
    for (bool takes_flags = true; *arguments;) {
        if (takes_flags && strcmp(*arguments, "--") == 0) {
            takes_flags = false;
            arguments++;
        } else if (takes_flags && **arguments == '-') {
            if (!parse_flag(&arguments, request, error))
                return false;
        } else if (request->input && request->command == CLI_EDIT) {
            if (request->readable_count == CLI_MAX_READABLE)
                return MISUSE(error, "name at most %d more files; name their folder",
                              CLI_MAX_READABLE);
            request->readable[request->readable_count++] = *arguments++;
        } else if (request->input || !takes_input(request->command)) {
            return MISUSE(error, "unexpected \"%s\"%s", *arguments,
                          request->command != CLI_BAKE ? ""
                          : io_has_extension(*arguments, ".vrma")
                              ? "; put --clip before an animation"
                              : "; put -o before each output");
        } else {
            request->input = *arguments++;
        }
    }
    if (request->input && request->command != CLI_EDIT) // which may name a scene to start
        request->input = io_resolve_path(&request->arena, "", request->input);
    return check_flags(request, error) && check_texture_flags(request, error);
}
