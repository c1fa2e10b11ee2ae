// Reads a live offset texture, or its normals: see include/supple/offset_texture.h.
#ifndef SUPPLE_OFFSET_HLSL
#define SUPPLE_OFFSET_HLSL

// `lookup` is the vertex's UV from sup_texture_layout_read_uvs().
float3 supple_read_texel(Texture2D image, float2 lookup) {
    uint width, height;
    image.GetDimensions(width, height);
    return image.Load(int3(int2(lookup * float2(width, height)), 0)).xyz;
}

// `position` is on the texture's axes: the world's or the object's.
float3 supple_apply_offset(Texture2D offsets, float2 lookup, float3 position) {
    return position + supple_read_texel(offsets, lookup);
}

#endif
