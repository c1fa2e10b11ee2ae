#include "crowd.h"
#include "io/model/read.h"
#include "jobs.h"
#include "log.h"
#include "run.h"
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_REPEATS = 100, EXIT_USAGE = 2 };

static const char usage[] =
    "Usage: supple-bench [OPTION...] SCENE|MODEL...\n"
    "       supple-bench --costs [--isa NAME] [--repeats N] LIST...\n"
    "       supple-bench --scaling [--isa NAME] [--repeats N] LIST...\n"
    "       supple-bench --crowd N [--isa NAME] [--repeats N] [--npm FOLDER]\n"
    "       supple-bench --vertices N [--isa NAME] [--repeats N]\n"
    "       supple-bench --particles N [--isa NAME] [--repeats N] [--npm FOLDER]\n"
    "       supple-bench --irregular-mesh FILE\n"
    "Times a scene in Supple and its peers, each at the fewest substeps that meet the scene's\n"
    "entry in the limits.json beside it. Times the cooking of a model.\n"
    "\n"
    "  --costs              time the pairs of Supple runs in a list such as bench/costs.json\n"
    "  --scaling            time two threads and ten times the size: bench/scaling.json\n"
    "  --crowd N            time N avatars' VRM spring bones, beside plain C\n"
    "  --vertices N         time jiggles and deformers of N vertices, beside a stream\n"
    "  --particles N        time N particles, beside plain C and a stream\n"
    "  --substeps N[,N...]  run at these counts, with no search and no ratio\n"
    "  --plot FILE          draw their time against their stretch, as SVG\n"
    "  --npm FOLDER         also run Supple and the peers in Node.js, from bench/npm\n"
    "  --engine NAME        run this engine alone\n"
    "  --isa NAME           Supple's kernels: scalar, sse2, avx2, avx512 or neon\n"
    "  --repeats N          take the best of N timings [3]\n"
    "  --save FOLDER        write the last frame of each row there, as OBJ\n"
    "  --irregular-mesh     write the cloth of bench/irregular.json, as OBJ\n";

// Reads a number from 1 to `most`, and returns where it ends; null if there is none.
static const char *parse_count(const char *text, long most, uint32_t *count) {
    char *end;
    long value = strtol(text, &end, 10);
    *count = (uint32_t)value;
    return value >= 1 && value <= most ? end : NULL;
}

static bool parse_whole(const char *option, const char *text, long most, uint32_t *count) {
    text = parse_count(text, most, count);
    return (text && !*text) || BENCH_FAIL("%s takes a number from 1 to %ld", option, most);
}

static bool parse_sweep(const char *text, bench_options *options) {
    while (options->sweep_count < BENCH_MAX_SWEEP) {
        text = parse_count(text, BENCH_MAX_SUBSTEPS, &options->sweep[options->sweep_count++]);
        if (text && !*text)
            return true;
        if (!text || *text++ != ',')
            break;
    }
    return BENCH_FAIL("--substeps takes up to %d numbers from 1 to %d, such as 5,10,20",
                      BENCH_MAX_SWEEP, BENCH_MAX_SUBSTEPS);
}

static bool parse_engine(const char *name, bench_options *options) {
    for (const bench_engine *const *engine = bench_engines; *engine; engine++)
        if (!strcmp(name, (*engine)->name)) {
            options->only = *engine;
            return true;
        }
    return BENCH_FAIL("--engine: this build has no \"%s\"", name);
}

static bool parse_isa(const char *name, bench_options *options) {
    for (options->isa = SUP_ISA_AUTO; sup_isa_name(options->isa); options->isa++)
        if (!strcmp(name, sup_isa_name(options->isa)) && sup_isa_available(options->isa))
            return true;
    return BENCH_FAIL("--isa: this machine does not run \"%s\"", name);
}

static bool parse_option(int letter, const char *value, bench_options *options) {
    switch (letter) {
    case 's':
        return parse_sweep(value, options);
    case 'e':
        return parse_engine(value, options);
    case 'i':
        return parse_isa(value, options);
    case 'r':
        return parse_whole("--repeats", value, MAX_REPEATS, &options->repeats);
    case 'w':
        return parse_whole("--crowd", value, CROWD_MAX_SIZE, &options->crowd_size);
    case 'v':
        return parse_whole("--vertices", value, SUP_MAX_MESH_VERTICES, &options->vertex_count);
    case 'p':
        return parse_whole("--particles", value, SUP_MAX_PARTICLES / 2, &options->particle_count);
    case 'c':
        options->times_costs = true;
        return true;
    case 'g':
        options->times_scaling = true;
        return true;
    case 'l':
        options->plot_path = value;
        return true;
    case 'n':
        options->npm_folder = value;
        return true;
    case 'o':
        options->save_folder = value;
        return true;
    default:
        return false; // getopt has said why
    }
}

static bool go_together(const bench_options *options, int file_count) {
    int lists = options->times_costs + options->times_scaling;
    int own_jobs =
        (options->crowd_size > 0) + (options->vertex_count > 0) + (options->particle_count > 0);
    if (lists + own_jobs > 1)
        return BENCH_FAIL("choose one of --costs, --scaling, --crowd, --vertices and --particles");
    if (own_jobs && file_count)
        return BENCH_FAIL("--crowd, --vertices and --particles take no file");
    if (lists + own_jobs && (options->sweep_count || options->only || options->save_folder))
        return BENCH_FAIL("--substeps, --engine and --save are for scenes alone");
    if (options->npm_folder && (lists || options->vertex_count))
        return BENCH_FAIL("--npm is for scenes, --crowd and --particles");
    if (options->plot_path && (!options->sweep_count || file_count != 1))
        return BENCH_FAIL("--plot needs --substeps and one scene");
    return true;
}

int main(int argc, char **argv) {
    static const struct option known[] = {
        {"substeps", required_argument, NULL, 's'},
        {"engine", required_argument, NULL, 'e'},
        {"isa", required_argument, NULL, 'i'},
        {"repeats", required_argument, NULL, 'r'},
        {"save", required_argument, NULL, 'o'},
        {"costs", no_argument, NULL, 'c'},
        {"scaling", no_argument, NULL, 'g'},
        {"plot", required_argument, NULL, 'l'},
        {"npm", required_argument, NULL, 'n'},
        {"crowd", required_argument, NULL, 'w'},
        {"vertices", required_argument, NULL, 'v'},
        {"particles", required_argument, NULL, 'p'},
        {"irregular-mesh", required_argument, NULL, 'm'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    bench_options options = {.repeats = 3};
    for (int letter; (letter = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        if (letter == 'h') {
            fputs(usage, stdout);
            return EXIT_SUCCESS;
        }
        if (letter == 'm')
            return bench_write_irregular_mesh(optarg) ? EXIT_SUCCESS : EXIT_FAILURE;
        if (!parse_option(letter, optarg, &options))
            return EXIT_USAGE;
    }
    if (!go_together(&options, argc - optind))
        return EXIT_USAGE;
    if (options.vertex_count)
        return bench_time_vertices(&options) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (options.particle_count)
        return bench_time_particles(&options) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (options.crowd_size)
        return bench_time_crowd(&options) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (optind == argc) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    bool ok = true;
    for (int i = optind; i < argc; i++) {
        if (i > optind)
            putchar('\n');
        if (options.times_costs)
            ok &= bench_time_costs(argv[i], &options);
        else if (options.times_scaling)
            ok &= bench_time_scaling(argv[i], &options);
        else if (io_is_model_path(argv[i]))
            ok &= bench_time_cooking(argv[i], &options);
        else
            ok &= bench_compare_engines(argv[i], &options);
    }
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
