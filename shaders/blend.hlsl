// Bends a vertex as a deformer does: see include/supple/deformer.h. Arrays are those of a
// sup_deformer_pose, for the node, the target and the second target. A matrix has the axes and
// the origin as its columns.
#ifndef SUPPLE_BLEND_HLSL
#define SUPPLE_BLEND_HLSL

struct SuppleVertex {
    float3 position;
    float3 normal;
    float4 tangent;
};

// From sup_deformer_read_attributes(). With gradients of 0, normals are those of a plain skin.
struct SuppleWeights {
    float2 weights;
    float3 gradient;
    float3 second_gradient;
};

// Of the node and the two targets: their shares, and how those change for a step `along`.
float3 supple_shares(SuppleWeights w) {
    return float3(1.0 - w.weights.x - w.weights.y, w.weights);
}

float3 supple_share_slopes(SuppleWeights w, float3 along) {
    float2 slopes = float2(dot(w.gradient, along), dot(w.second_gradient, along));
    return float3(-slopes.x - slopes.y, slopes);
}

float3x4 supple_mix_matrices(float3x4 m[3], float3 shares) {
    return m[0] * shares.x + m[1] * shares.y + m[2] * shares.z;
}

float4 supple_mix_quaternions(float4 q[3], float3 shares) {
    return q[0] * shares.x + q[1] * shares.y + q[2] * shares.z;
}

// What the linear blend makes of a short step `along` the surface.
float3 supple_linear_slope(float3x4 m[3], SuppleWeights w, float3 position, float3 along) {
    return mul(supple_mix_matrices(m, supple_shares(w)), float4(along, 0.0)) +
           mul(supple_mix_matrices(m, supple_share_slopes(w, along)), float4(position, 1.0));
}

// From what became of the tangent, and of the direction across it. A mirror swaps their hands.
SuppleVertex supple_bent_vertex(float3 position, float3 tangent, float3 across, float hand,
                                float3x4 node) {
    float mirror = determinant((float3x3)node) < 0.0 ? -1.0 : 1.0;
    SuppleVertex bent;
    bent.position = position;
    bent.normal = normalize(cross(tangent, across)) * mirror;
    bent.tangent = float4(normalize(tangent), hand * mirror);
    return bent;
}

// The result is in the world.
SuppleVertex supple_blend_linear(SuppleVertex v, SuppleWeights w, float3x4 matrices[3]) {
    return supple_bent_vertex(
        mul(supple_mix_matrices(matrices, supple_shares(w)), float4(v.position, 1.0)),
        supple_linear_slope(matrices, w, v.position, v.tangent.xyz),
        supple_linear_slope(matrices, w, v.position, cross(v.normal, v.tangent.xyz)), v.tangent.w,
        matrices[0]);
}

// a p, and the vector part of a b*
float4 supple_times_point(float4 a, float3 p) {
    return float4(a.w * p + cross(a.xyz, p), -dot(a.xyz, p));
}

float3 supple_times_conjugate(float4 a, float4 b) {
    return b.w * a.xyz - a.w * b.xyz - cross(a.xyz, b.xyz);
}

// The derivative of p = (q s + 2 d) q* / |q|^2, where s is the stretched vertex.
float3 supple_dual_slope(float4 reals[3], float4 duals[3], SuppleWeights w, float3 along, float3 s,
                         float3 ds, float3 p) {
    float3 shares = supple_shares(w), slopes = supple_share_slopes(w, along);
    float4 q = supple_mix_quaternions(reals, shares), dq = supple_mix_quaternions(reals, slopes);
    float4 d = supple_mix_quaternions(duals, shares), dd = supple_mix_quaternions(duals, slopes);
    float4 left = supple_times_point(q, s) + 2.0 * d;
    float4 left_slope = supple_times_point(dq, s) + supple_times_point(q, ds) + 2.0 * dd;
    return (supple_times_conjugate(left_slope, q) + supple_times_conjugate(left, dq) -
            2.0 * dot(q, dq) * p) /
           dot(q, q);
}

// The result is in the world. `origin` is that of the pose's first matrix.
SuppleVertex supple_blend_dual_quaternion(SuppleVertex v, SuppleWeights w, float3x4 stretches[3],
                                          float4 reals[3], float4 duals[3], float3 origin) {
    float3 shares = supple_shares(w), tangent = v.tangent.xyz, across = cross(v.normal, tangent);
    float4 q = supple_mix_quaternions(reals, shares), d = supple_mix_quaternions(duals, shares);
    float3 s = mul(supple_mix_matrices(stretches, shares), float4(v.position, 1.0));
    float3 p = supple_times_conjugate(supple_times_point(q, s) + 2.0 * d, q) / dot(q, q);
    float3 stretched_tangent = supple_linear_slope(stretches, w, v.position, tangent);
    float3 stretched_across = supple_linear_slope(stretches, w, v.position, across);
    return supple_bent_vertex(origin + p,
                              supple_dual_slope(reals, duals, w, tangent, s, stretched_tangent, p),
                              supple_dual_slope(reals, duals, w, across, s, stretched_across, p),
                              v.tangent.w, stretches[0]);
}

#endif
