// Reads a live offset texture, or its normals: see include/supple/offset_texture.h.

// `lookup` is the vertex's UV from sup_texture_layout_read_uvs().
vec3 supple_read_texel(highp sampler2D image, vec2 lookup) {
    return texelFetch(image, ivec2(lookup * vec2(textureSize(image, 0))), 0).xyz;
}

// `position` is on the texture's axes: the world's or the object's.
vec3 supple_apply_offset(highp sampler2D offsets, vec2 lookup, vec3 position) {
    return position + supple_read_texel(offsets, lookup);
}
