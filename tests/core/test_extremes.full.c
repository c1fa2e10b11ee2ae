// The same checks over many more scenes.
#define SEEDS 2000
#include "test_extremes.c" // NOLINT(bugprone-suspicious-include)
