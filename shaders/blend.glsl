// Bends a vertex as a deformer does: see include/supple/deformer.h. Arrays are those of a
// sup_deformer_pose, for the node, the target and the second target.

struct SuppleVertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
};

// From sup_deformer_read_attributes(). With gradients of 0, normals are those of a plain skin.
struct SuppleWeights {
    vec2 weights;
    vec3 gradient;
    vec3 second_gradient;
};

// Of the node and the two targets: their shares, and how those change for a step `along`.
vec3 supple_shares(SuppleWeights w) {
    return vec3(1.0 - w.weights.x - w.weights.y, w.weights);
}

vec3 supple_share_slopes(SuppleWeights w, vec3 along) {
    vec2 slopes = vec2(dot(w.gradient, along), dot(w.second_gradient, along));
    return vec3(-slopes.x - slopes.y, slopes);
}

mat4 supple_mix_matrices(mat4 m[3], vec3 shares) {
    return m[0] * shares.x + m[1] * shares.y + m[2] * shares.z;
}

vec4 supple_mix_quaternions(vec4 q[3], vec3 shares) {
    return q[0] * shares.x + q[1] * shares.y + q[2] * shares.z;
}

// What the linear blend makes of a short step `along` the surface.
vec3 supple_linear_slope(mat4 m[3], SuppleWeights w, vec3 position, vec3 along) {
    return (supple_mix_matrices(m, supple_shares(w)) * vec4(along, 0.0) +
            supple_mix_matrices(m, supple_share_slopes(w, along)) * vec4(position, 1.0))
        .xyz;
}

// From what became of the tangent, and of the direction across it. A mirror swaps their hands.
SuppleVertex supple_bent_vertex(vec3 position, vec3 tangent, vec3 across, float hand, mat4 node) {
    float mirror = determinant(mat3(node)) < 0.0 ? -1.0 : 1.0;
    return SuppleVertex(position, normalize(cross(tangent, across)) * mirror,
                        vec4(normalize(tangent), hand * mirror));
}

// The result is in the world.
SuppleVertex supple_blend_linear(SuppleVertex v, SuppleWeights w, mat4 matrices[3]) {
    return supple_bent_vertex(
        (supple_mix_matrices(matrices, supple_shares(w)) * vec4(v.position, 1.0)).xyz,
        supple_linear_slope(matrices, w, v.position, v.tangent.xyz),
        supple_linear_slope(matrices, w, v.position, cross(v.normal, v.tangent.xyz)), v.tangent.w,
        matrices[0]);
}

// a p, and the vector part of a b*
vec4 supple_times_point(vec4 a, vec3 p) {
    return vec4(a.w * p + cross(a.xyz, p), -dot(a.xyz, p));
}

vec3 supple_times_conjugate(vec4 a, vec4 b) {
    return b.w * a.xyz - a.w * b.xyz - cross(a.xyz, b.xyz);
}

// The derivative of p = (q s + 2 d) q* / |q|^2, where s is the stretched vertex.
vec3 supple_dual_slope(vec4 reals[3], vec4 duals[3], SuppleWeights w, vec3 along, vec3 s, vec3 ds,
                       vec3 p) {
    vec3 shares = supple_shares(w), slopes = supple_share_slopes(w, along);
    vec4 q = supple_mix_quaternions(reals, shares), dq = supple_mix_quaternions(reals, slopes);
    vec4 d = supple_mix_quaternions(duals, shares), dd = supple_mix_quaternions(duals, slopes);
    vec4 left = supple_times_point(q, s) + 2.0 * d;
    vec4 left_slope = supple_times_point(dq, s) + supple_times_point(q, ds) + 2.0 * dd;
    return (supple_times_conjugate(left_slope, q) + supple_times_conjugate(left, dq) -
            2.0 * dot(q, dq) * p) /
           dot(q, q);
}

// The result is in the world. `origin` is that of the pose's first matrix.
SuppleVertex supple_blend_dual_quaternion(SuppleVertex v, SuppleWeights w, mat4 stretches[3],
                                          vec4 reals[3], vec4 duals[3], vec3 origin) {
    vec3 shares = supple_shares(w), tangent = v.tangent.xyz, across = cross(v.normal, tangent);
    vec4 q = supple_mix_quaternions(reals, shares), d = supple_mix_quaternions(duals, shares);
    vec3 s = (supple_mix_matrices(stretches, shares) * vec4(v.position, 1.0)).xyz;
    vec3 p = supple_times_conjugate(supple_times_point(q, s) + 2.0 * d, q) / dot(q, q);
    vec3 stretched_tangent = supple_linear_slope(stretches, w, v.position, tangent);
    vec3 stretched_across = supple_linear_slope(stretches, w, v.position, across);
    return supple_bent_vertex(origin + p,
                              supple_dual_slope(reals, duals, w, tangent, s, stretched_tangent, p),
                              supple_dual_slope(reals, duals, w, across, s, stretched_across, p),
                              v.tangent.w, stretches[0]);
}
