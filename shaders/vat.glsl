// Plays a baked vertex animation texture. Parameters are named after the keys of its .vat.json, and
// `lookup` is the mesh's UV set `uv_set`. Results are in metres, on glTF's axes.

// Define it as -1 where v counts from the bottom of both the mesh's UVs and the image.
#ifndef SUPPLE_ROW_DIRECTION
#define SUPPLE_ROW_DIRECTION 1
#endif

struct SuppleVatSample {
    vec3 offset; // to add to the mesh's position
    vec3 normal;
};

// The frame at `time` seconds, with a fraction. The last frame may follow sooner than the others.
float supple_vat_frame(float time, float fps, float duration, bool loops) {
    float end = duration * fps;
    float frame = loops && end > 0.0 ? mod(time * fps, end) : clamp(time * fps, 0.0, end);
    float last_but_one = max(ceil(end - 0.001) - 1.0, 0.0);
    return frame <= last_but_one ? frame
                                 : last_but_one + (frame - last_but_one) / (end - last_but_one);
}

// Blends the two frames that are `from` and `to` texels away from frame 0.
SuppleVatSample supple_vat_blend(highp sampler2D image, vec2 lookup, ivec2 from, ivec2 to,
                                 float share, vec3 low, vec3 high) {
    ivec2 size = textureSize(image, 0), down = ivec2(1, SUPPLE_ROW_DIRECTION);
    ivec2 a = ivec2(lookup * vec2(size)) + from * down, b = a + (to - from) * down;
    ivec2 lower = ivec2(0, size.y / 2) * down;
    vec3 place = mix(texelFetch(image, a, 0).rgb, texelFetch(image, b, 0).rgb, share);
    vec3 normal =
        mix(texelFetch(image, a + lower, 0).rgb, texelFetch(image, b + lower, 0).rgb, share);
    normal = 2.0 * normal - 1.0;
    return SuppleVatSample(low + place * (high - low), normal / max(length(normal), 1e-6));
}

// For `--vat supple`. `low` and `high` are `min` and `max`.
SuppleVatSample supple_vat_play(highp sampler2D image, vec2 lookup, float frame, int frames,
                                int columns, ivec2 frame_step, vec3 low, vec3 high) {
    float held = clamp(frame, 0.0, float(frames - 1));
    int a = int(held), b = min(a + 1, frames - 1);
    return supple_vat_blend(image, lookup, ivec2(a % columns, a / columns) * frame_step,
                            ivec2(b % columns, b / columns) * frame_step, fract(held), low, high);
}

// For `--vat openvat`, with normals in the lower half. The first frame follows the last.
SuppleVatSample supple_openvat_play(highp sampler2D image, vec2 lookup, float frame, int frames,
                                    vec3 low, vec3 high) {
    int a = int(max(frame, 0.0)) % frames, b = (a + 1) % frames;
    SuppleVatSample z_up = supple_vat_blend(image, lookup, ivec2(0, a), ivec2(0, b),
                                            fract(max(frame, 0.0)), low, high);
    return SuppleVatSample(z_up.offset.xzy * vec3(1.0, 1.0, -1.0),
                           z_up.normal.xzy * vec3(1.0, 1.0, -1.0));
}
