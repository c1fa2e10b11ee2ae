// A driver in npm/, run by Node.js. It takes a job as JSON, and answers with raw numbers.
#ifndef BENCH_SCRIPT_H
#define BENCH_SCRIPT_H

#include <jansson.h>
#include <stdio.h>
#include <supple/supple.h>
#include <sys/types.h>

typedef struct bench_script {
    pid_t process;
    FILE *answers;
} bench_script;

// Takes over `job`. Returns false once it has said why. Either way, call bench_script_end().
bool bench_script_start(bench_script *script, const char *folder, const char *name, json_t *job);

// False if the script ended first.
bool bench_script_read(bench_script *script, void *data, size_t size);

// Takes a zeroed one too.
void bench_script_end(bench_script *script);

json_t *bench_json_vector(sup_vec3 v);

#endif
