// Draws flat particles. Its corners are those that sup_emitter_read_vertices() gives.
import {
  AdditiveBlending,
  DoubleSide,
  NormalBlending,
  ShaderMaterial,
  type Texture,
  Vector2,
  Vector4,
} from "three";
import type { ParticleRender } from "../../index.js";

const vertexShader = /* glsl */ `
#include <common>
#include <logdepthbuf_pars_vertex>
attribute vec4 colors;
attribute vec3 positions, velocities;
attribute vec4 orientations;
attribute float sizes, rotations, ages;
attribute uint frames;
uniform vec2 sheet;
uniform vec4 view_pixels;
uniform float aspect, stretch;
varying vec2 sprite_uv;
varying vec4 tint;

vec3 turned(vec3 v) {
  v += 2.0 * cross(orientations.xyz, cross(orientations.xyz, v) + orientations.w * v);
  return mat3(modelViewMatrix) * v;
}

// From a particle's centre to a corner, in the camera's space.
vec3 reach(vec3 center) {
  vec2 corner = 0.5 * position.xy * sizes;
#if defined(AS_POINT)
  float pixel = (projectionMatrix * vec4(center, 1.0)).w / (projectionMatrix[1][1] * view_pixels.w);
  return vec3(position.xy * max(0.5 * sizes, 2.0 * pixel), 0.0);
#elif defined(AS_STREAK)
  #ifdef FLAT
  vec3 facing = turned(vec3(0.0, 0.0, 1.0));
  #else
  vec3 facing = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(-center);
  #endif
  vec3 velocity = mat3(modelViewMatrix) * velocities;
  vec3 up = cross(facing, velocity);
  up = normalize(dot(up, up) > 1e-20 ? up : cross(facing, vec3(0.8, 0.6, 0.01)));
  vec3 tail = position.x < 0.0 ? -min(stretch, ages) * velocity : vec3(0.0);
  return tail + corner.x * cross(up, facing) + corner.y * up;
#elif defined(FLAT)
  return turned(vec3(corner.x, corner.y * aspect, 0.0));
#else
  float c = cos(radians(rotations)), s = sin(radians(rotations));
  return vec3(mat2(c, s, -s, c) * vec2(corner.x, corner.y * aspect), 0.0);
#endif
}

void main() {
#ifdef AS_RIBBON
  vec4 place = modelViewMatrix * vec4(position, 1.0);
  sprite_uv = uv;
#else
  vec4 place = modelViewMatrix * vec4(positions, 1.0);
  place.xyz += reach(place.xyz);
  uvec2 cells = uvec2(sheet);
  vec2 cell = vec2(frames % cells.x, frames / cells.x % cells.y);
  sprite_uv = (cell + 0.5 + vec2(0.5, -0.5) * position.xy) / sheet;
#endif
#ifdef FLIP_Y
  sprite_uv.y = 1.0 - sprite_uv.y;
#endif
  tint = colors;
  gl_Position = projectionMatrix * place;
  #include <logdepthbuf_vertex>
}`;

const fragmentShader = /* glsl */ `
#include <logdepthbuf_pars_fragment>
uniform sampler2D sprite;
varying vec2 sprite_uv;
varying vec4 tint;

void main() {
  #include <logdepthbuf_fragment>
  gl_FragColor = texture2D(sprite, sprite_uv) * sRGBTransferEOTF(tint);
  #include <colorspace_fragment>
}`;

export function makeMaterial(render: ParticleRender, texture: Texture): ShaderMaterial {
  const material = new ShaderMaterial({
    vertexShader,
    fragmentShader,
    defines: { [`AS_${render.as.toUpperCase()}`]: true, FLAT: render.flat, FLIP_Y: texture.flipY },
    uniforms: {
      sprite: { value: texture },
      sheet: { value: new Vector2() },
      view_pixels: { value: new Vector4() },
      aspect: { value: 1 },
      stretch: { value: 0 },
    },
    blending: render.blend === "add" ? AdditiveBlending : NormalBlending,
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
  material.onBeforeRender = (renderer) => {
    renderer.getCurrentViewport(material.uniforms.view_pixels.value);
  };
  return material;
}
