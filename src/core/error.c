#include "core/error.h"

#include <math.h>
#include <stdarg.h>

#define TEXT_OF(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *sup_version(void) {
    return VERSION_TEXT(SUP_VERSION_MAJOR, SUP_VERSION_MINOR, SUP_VERSION_PATCH);
}

const char *sup_status_name(sup_status status) {
    static const char *const names[] = {
        [SUP_OK] = "ok",
        [SUP_ERROR_INVALID_ARGUMENT] = "invalid argument",
        [SUP_ERROR_OUT_OF_RANGE] = "out of range",
        [SUP_ERROR_STALE_HANDLE] = "stale handle",
        [SUP_ERROR_OUT_OF_MEMORY] = "out of memory",
        [SUP_ERROR_BAD_MESH] = "bad mesh",
        [SUP_ERROR_LIMIT] = "past a limit",
        [SUP_ERROR_UNSUPPORTED] = "unsupported",
        [SUP_ERROR_IN_USE] = "in use",
        [SUP_ERROR_BAD_DATA] = "bad data",
        [SUP_ERROR_IO] = "input or output failed",
    };
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "unknown status";
}

typedef struct message_writer {
    char *next, *last;
} message_writer;

static void put_char(message_writer *out, char c) {
    if (out->next < out->last)
        *out->next++ = c;
}

static void put_text(message_writer *out, const char *text) {
    while (*text)
        put_char(out, *text++);
}

// Writes digits / 10^decimals, without trailing zeros after the point.
static void put_decimal(message_writer *out, uint64_t digits, int decimals) {
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    char reversed[32];
    int count = 0;
    for (; digits > 0 || count <= decimals; digits /= 10)
        reversed[count++] = (char)('0' + digits % 10);
    while (count-- > 0) {
        put_char(out, reversed[count]);
        if (count == decimals && count > 0)
            put_char(out, '.');
    }
}

// Six significant digits.
static void put_number(message_writer *out, double value) {
    if (value < 0)
        put_char(out, '-');
    value = fabs(value);
    if (!isfinite(value) || value == 0) {
        put_text(out, value == 0 ? "0" : isnan(value) ? "NaN" : "infinity");
        return;
    }
    int exponent = 0;
    for (; value >= 9.999995; exponent++)
        value /= 10;
    for (; value < 0.9999995; exponent--)
        value *= 10;
    uint64_t digits = (uint64_t)(value * 1e5 + 0.5);
    if (exponent >= -4 && exponent <= 5) {
        put_decimal(out, digits, 5 - exponent);
        return;
    }
    put_decimal(out, digits, 5);
    put_text(out, exponent < 0 ? "e-" : "e");
    put_decimal(out, (uint64_t)(exponent < 0 ? -exponent : exponent), 0);
}

void sup_describe(sup_error *error, sup_status status, const char *format, ...) {
    if (!error)
        return;
    error->status = status;
    message_writer out = {error->message, error->message + sizeof error->message - 1};
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        if (*format != '%')
            put_char(&out, *format);
        else if (*++format == 's')
            put_text(&out, va_arg(arguments, const char *));
        else if (*format == 'u')
            put_decimal(&out, va_arg(arguments, uint32_t), 0);
        else
            put_number(&out, va_arg(arguments, double));
    }
    va_end(arguments);
    *out.next = '\0';
}
