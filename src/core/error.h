#ifndef SUP_CORE_ERROR_H
#define SUP_CORE_ERROR_H

#include <supple/base.h>

// Fills `error`, which may be null. The format knows %s, %u (uint32_t) and %g (double) only: the
// C library's printf would depend on the locale and be a third of the wasm build.
void sup_describe(sup_error *error, sup_status status, const char *format, ...)
#ifdef __GNUC__
    __attribute__((format(printf, 3, 4)))
#endif
    ;

// Evaluates to `status`, in a way that the compiler's analysis can see.
#define SUP_FAIL(error, status, ...) (sup_describe(error, status, __VA_ARGS__), (status))

#define SUP_FAIL_MEMORY(error) SUP_FAIL(error, SUP_ERROR_OUT_OF_MEMORY, "out of memory")

#define SUP_REQUIRE(pointer, error)                                                                \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%s is null", #pointer);            \
    } while (0)

#define SUP_TRY(call)                                                                              \
    do {                                                                                           \
        sup_status status_of_call = (call);                                                        \
        if (status_of_call != SUP_OK)                                                              \
            return status_of_call;                                                                 \
    } while (0)

#endif
