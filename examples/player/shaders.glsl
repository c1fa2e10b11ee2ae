// Three programs: CASTER fills a shadow map, BACKDROP the window, and SURFACE draws all else.
// Colours are linear, and leave premultiplied.
const int LIT = 0, UNLIT = 1, GROUND = 2, SPRITES = 3, POINTS = 4;
const int SOLID = 0, BLENDED = 1, ADDED = 2;

uniform int shading, blending;

#if defined(VERTEX) && defined(BACKDROP)
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
}

#elif defined(VERTEX)
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec2 in_uv;
layout(location = 3) in vec4 in_color;
uniform mat4 to_clip;
uniform float pixels_a_metre; // at a distance of 1 m
out vec3 position, normal;
out vec2 uv;
out vec4 color;

void main() {
    position = in_position;
    normal = in_normal;
    uv = in_uv;
    color = shading >= SPRITES ? vec4(pow(in_color.rgb, vec3(2.2)), in_color.a) : in_color;
    gl_Position = to_clip * vec4(position, 1);
    gl_PointSize = max(in_uv.x * pixels_a_metre / gl_Position.w, 2.0);
}

#else
uniform vec3 top, bottom;
uniform float height;
out vec4 result;

vec3 backdrop() {
    return mix(bottom, top, gl_FragCoord.y / height);
}

#ifdef BACKDROP
void main() {
    result = vec4(backdrop(), 1);
}

#else
in vec3 position, normal;
in vec2 uv;
in vec4 color;
uniform vec4 base_color;
uniform vec3 emission, finish; // metallic, roughness and the cutoff of alpha
uniform sampler2D color_texture, emission_texture;

vec4 albedo() {
    return base_color * color * texture(color_texture, shading == POINTS ? gl_PointCoord : uv);
}

#ifdef CASTER
void main() {
    if (albedo().a < (blending == SOLID ? finish.z : 0.5))
        discard;
    result = vec4(0);
}

#else
uniform bool is_cut_away;
uniform mat4 to_sun_map, to_sky_map;
uniform sampler2DShadow sun_map, sky_map;
uniform vec3 to_sun, eye, focus, ground;
uniform float radius, ground_radius;

const vec3 SUN = vec3(0.86, 0.82, 0.74), SKY = vec3(0.44, 0.48, 0.56), BOUNCE = vec3(0.24, 0.22, 0.21);

// The share of a light that arrives, from a spiral of samples that is `blur` of the map wide.
float visibility(sampler2DShadow map, mat4 to_map, vec3 n, float blur) {
    vec3 at = (to_map * vec4(position + n * radius * blur * 6.0, 1)).xyz;
    float sum = 0.0;
    for (int i = 0; i < 16; i++) {
        vec2 aside = vec2(cos(2.4 * float(i)), sin(2.4 * float(i))) * sqrt((float(i) + 0.5) / 16.0);
        sum += textureLod(map, at * 0.5 + 0.5 + vec3(aside * blur, -0.1 * blur), 0.0);
    }
    return mix(sum / 16.0, 1.0, smoothstep(0.85, 0.98, max(abs(at.x), abs(at.y))));
}

vec3 shade_ground(vec3 n) {
    vec2 cells = uv / exp2(floor(log2(radius / 2.0))), pixel = fwidth(cells);
    vec2 lines = (1.0 - min(abs(fract(cells + 0.5) - 0.5) / pixel, 1.0)) * (1.0 - smoothstep(0.02, 0.3, pixel));
    float sky = visibility(sky_map, to_sky_map, vec3(0), 0.02);
    float sun = visibility(sun_map, to_sun_map, vec3(0), 0.0025) * max(dot(n, to_sun), 0.0);
    vec3 lit = ground * (SKY * 1.15 * mix(0.55, 1.0, sky) + SUN * 0.9 * sun);
    vec3 aside = position - focus - n * dot(position - focus, n);
    float presence = pow(max(1.0 - dot(aside, aside) / (ground_radius * ground_radius), 0.0), 3.0);
    return mix(backdrop(), lit * (1.0 - 0.13 * max(lines.x, lines.y)), presence);
}

vec3 shade_surface(vec3 base, vec3 n) {
    vec3 to_eye = normalize(eye - position), halfway = normalize(to_eye + to_sun);
    float metallic = finish.x, roughness = clamp(finish.y, 0.15, 1.0), a2 = pow(roughness, 4.0);
    float sun = max(dot(n, to_sun), 0.0) * visibility(sun_map, to_sun_map, n, 0.0013);
    float ggx = a2 / pow(pow(max(dot(n, halfway), 0.0), 2.0) * (a2 - 1.0) + 1.0, 2.0);
    float grazing = pow(1.0 - clamp(dot(n, to_eye), 0.0, 1.0), 4.0) * (1.0 - 0.7 * roughness);
    vec3 gloss = mix(vec3(0.04), base, metallic);
    vec3 ambient = mix(BOUNCE, SKY, 0.5 + 0.5 * n.y) * (0.8 + 0.35 * max(dot(n, to_eye), 0.0));
    vec3 mirrored = mix(BOUNCE, 1.6 * SKY, smoothstep(-roughness, roughness, reflect(-to_eye, n).y));
    return base * (1.0 - 0.7 * metallic) * (ambient + SUN * sun) + gloss * SUN * sun * ggx * 0.35 +
           mix(gloss, vec3(0.6), grazing) * mirrored;
}

void main() {
    vec4 base = albedo();
    vec3 glow = emission * texture(emission_texture, uv).rgb;
    // Cloth has two sides, so every normal is turned to the one that is seen.
    vec3 seen = normalize(cross(dFdx(position) / radius, dFdy(position) / radius));
    vec3 n = dot(normal, normal) > 0.0 ? normalize(normal) : seen;
    bool is_front = dot(n, seen) >= 0.0;
    if (base.a < finish.z || (is_cut_away && is_front))
        discard;
    if (shading == GROUND)
        base.rgb = shade_ground(n);
    if (shading == LIT)
        base.rgb = shade_surface(base.rgb, is_front ? n : -n) + glow;
    float alpha = blending == SOLID ? 1.0 : base.a;
    result = vec4(base.rgb * alpha, blending == ADDED ? 0.0 : alpha);
}
#endif
#endif
#endif
