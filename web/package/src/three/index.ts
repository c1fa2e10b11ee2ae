export { meshOf } from "./geometry.js";
export type { Link } from "./link.js";
export type { ParticleLook } from "./particles/batch.js";
export type { SceneView, SceneViewOptions } from "./scene_view.js";
export { SpringBoneManager } from "./spring_bones.js";
export { Stage } from "./stage.js";
export { TextureStore } from "./textures.js";
