// The same checks over many more random materials.
#define TRIALS 3000
#include "test_stability.c" // NOLINT(bugprone-suspicious-include)
