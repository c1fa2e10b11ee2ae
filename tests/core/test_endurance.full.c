// The same checks over an hour.
#define SECONDS 3600
#include "test_endurance.c" // NOLINT(bugprone-suspicious-include)
