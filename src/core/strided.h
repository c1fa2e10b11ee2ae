// Elements of the caller's strided arrays, which need not be aligned.
#ifndef SUP_CORE_STRIDED_H
#define SUP_CORE_STRIDED_H

#include <string.h>
#include <supple/transform.h>

static inline float array_float(sup_array array, size_t index) {
    float value;
    size_t stride = array.stride ? array.stride : sizeof value;
    memcpy(&value, (const char *)array.data + index * stride, sizeof value);
    return value;
}

static inline sup_vec3 array_vec3(sup_array array, size_t index) {
    sup_vec3 value;
    size_t stride = array.stride ? array.stride : sizeof value;
    memcpy(&value, (const char *)array.data + index * stride, sizeof value);
    return value;
}

static inline void buffer_put_vec3(sup_buffer buffer, size_t index, sup_vec3 value) {
    size_t stride = buffer.stride ? buffer.stride : sizeof value;
    memcpy((char *)buffer.data + index * stride, &value, sizeof value);
}

#endif
