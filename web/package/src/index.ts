export { ChainAsset, SoftAsset } from "./assets.js";
export { fitCapsules } from "./capsule_fit.js";
export { Chain } from "./chain.js";
export { Collider, type ColliderGeometry } from "./collider.js";
export { Deformer } from "./deformer.js";
export { Emitter } from "./emitter.js";
export { type ErrorCode, SuppleError } from "./error.js";
export { Connector, ForceField, Grab } from "./forces.js";
export { jiggleShader } from "./generated/shaders.js";
export type * from "./generated/types.js";
export { ChainGroup, NodeGroup } from "./groups.js";
export { Handle } from "./handle.js";
export { cosDegrees, init, sinDegrees, version, type WasmSource } from "./init.js";
export { Jiggle, type JiggleRenderer } from "./jiggle.js";
export { Clip, Node, Skin } from "./node.js";
export { choices, type Parameter, parameters } from "./parameters.js";
export {
  drawSprite,
  type ParticleBuffers,
  type ParticleQuery,
  type ParticleVertices,
  spriteColumns,
} from "./particles.js";
export { type Presets, presetCurves, presetValues } from "./presets.js";
export { Scene } from "./scene.js";
export { type ObjectsByKind, SceneInstance } from "./scene_instance.js";
export { SoftBody } from "./soft_body.js";
export { type OffsetTexture, TextureLayout } from "./texture_layout.js";
export type { Binding } from "./tuning.js";
export type * from "./values.js";
export { World } from "./world.js";
