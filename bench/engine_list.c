// The build defines BENCH_PEERS as PEER(NAME) for each driver whose library it finds.
#include "engine.h"

#define PEER(name) extern const bench_engine bench_engine_##name;
PEER(supple)
BENCH_PEERS
#undef PEER

#define PEER(name) &bench_engine_##name,
const bench_engine *const bench_engines[] = {PEER(supple) BENCH_PEERS NULL};
