// Plays a baked vertex animation texture. Parameters are named after the keys of its .vat.json, and
// `lookup` is the mesh's UV set `uv_set`. Results are in metres, on glTF's axes.
#ifndef SUPPLE_VAT_HLSL
#define SUPPLE_VAT_HLSL

// Define it as -1 where v counts from the bottom of both the mesh's UVs and the image, as in Unity.
#ifndef SUPPLE_ROW_DIRECTION
#define SUPPLE_ROW_DIRECTION 1
#endif

struct SuppleVatSample {
    float3 offset; // to add to the mesh's position
    float3 normal;
};

// The frame at `time` seconds, with a fraction. The last frame may follow sooner than the others.
float supple_vat_frame(float time, float fps, float duration, bool loops) {
    float end = duration * fps, frame = time * fps;
    frame = loops && end > 0.0 ? frame - end * floor(frame / end) : clamp(frame, 0.0, end);
    float last_but_one = max(ceil(end - 0.001) - 1.0, 0.0);
    return frame <= last_but_one ? frame
                                 : last_but_one + (frame - last_but_one) / (end - last_but_one);
}

// Blends the two frames that are `from` and `to` texels away from frame 0.
SuppleVatSample supple_vat_blend(Texture2D image, float2 lookup, int2 from, int2 to, float share,
                                 float3 low, float3 high) {
    uint width, height;
    image.GetDimensions(width, height);
    int2 start = int2(lookup * float2(width, height)), down = int2(1, SUPPLE_ROW_DIRECTION);
    int3 a = int3(start + from * down, 0), b = int3(start + to * down, 0);
    int3 lower = int3(0, int(height / 2) * down.y, 0);
    float3 place = lerp(image.Load(a).rgb, image.Load(b).rgb, share);
    float3 normal = 2.0 * lerp(image.Load(a + lower).rgb, image.Load(b + lower).rgb, share) - 1.0;
    SuppleVatSample result;
    result.offset = low + place * (high - low);
    result.normal = normal / max(length(normal), 1e-6);
    return result;
}

// For `--vat supple`. `low` and `high` are `min` and `max`.
SuppleVatSample supple_vat_play(Texture2D image, float2 lookup, float frame, uint frames,
                                uint columns, int2 frame_step, float3 low, float3 high) {
    float held = clamp(frame, 0.0, float(frames - 1));
    uint a = uint(held), b = min(a + 1, frames - 1);
    return supple_vat_blend(image, lookup, int2(a % columns, a / columns) * frame_step,
                            int2(b % columns, b / columns) * frame_step, frac(held), low, high);
}

// For `--vat openvat`, with normals in the lower half. The first frame follows the last.
SuppleVatSample supple_openvat_play(Texture2D image, float2 lookup, float frame, uint frames,
                                    float3 low, float3 high) {
    uint a = uint(max(frame, 0.0)) % frames, b = (a + 1) % frames;
    SuppleVatSample result =
        supple_vat_blend(image, lookup, int2(0, a), int2(0, b), frac(max(frame, 0.0)), low, high);
    result.offset = result.offset.xzy * float3(1.0, 1.0, -1.0);
    result.normal = result.normal.xzy * float3(1.0, 1.0, -1.0);
    return result;
}

#endif
