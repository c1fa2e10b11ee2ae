// Elements of the caller's strided arrays, which need not be aligned.
#ifndef SUP_CORE_STRIDED_H
#define SUP_CORE_STRIDED_H

#include <string.h>
#include <supple/transform.h>

// An element has `size` bytes.
static inline void array_get(sup_array array, size_t index, void *value, size_t size) {
    memcpy(value, (const char *)array.data + index * (array.stride ? array.stride : size), size);
}

static inline void buffer_put(sup_buffer buffer, size_t index, const void *value, size_t size) {
    memcpy((char *)buffer.data + index * (buffer.stride ? buffer.stride : size), value, size);
}

static inline float array_float(sup_array array, size_t index) {
    float value;
    array_get(array, index, &value, sizeof value);
    return value;
}

static inline sup_vec3 array_vec3(sup_array array, size_t index) {
    sup_vec3 value;
    array_get(array, index, &value, sizeof value);
    return value;
}

static inline void buffer_put_vec3(sup_buffer buffer, size_t index, sup_vec3 value) {
    buffer_put(buffer, index, &value, sizeof value);
}

#endif
