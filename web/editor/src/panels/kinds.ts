// How each kind of thing is called and drawn in lists.
import type { Editor } from "../editor.js";
import type { Path } from "../scene_document.js";
import type { IconName } from "../ui/icon.js";
import { natureOf } from "./forms/soft_body.js";
import type { NodeInfo } from "./scene/nodes.js";

export type KindName = [name: string, icon: IconName];

const listKinds: Record<string, KindName> = {
  chains: ["Chain", "chain"],
  jiggles: ["Jiggle", "jiggle"],
  deformers: ["Deformer", "deformer"],
  emitters: ["Emitter", "emitter"],
  colliders: ["Collider", "collider"],
  connectors: ["Connector", "connector"],
};

const modeKinds: Record<string, KindName> = {
  line: ["Rope", "rope"],
  clones: ["Clones", "clones"],
  rigid: ["Rigid body", "mesh"],
};

export function kindOfItem(editor: Editor, path: Path): KindName {
  if (path[0] !== "soft_bodies") return listKinds[path[0]] ?? ["World", "world"];
  const { mode, isSolid } = natureOf(editor, path);
  if (Object.hasOwn(modeKinds, mode)) return modeKinds[mode];
  return isSolid ? ["Soft body", "ball"] : ["Cloth", "cloth"];
}

export function kindOfNode({ hasModel, hasMesh, source }: NodeInfo): KindName {
  if (hasModel) return ["Model", "model"];
  if (hasMesh) return ["Mesh", "mesh"];
  return source?.is_joint ? ["Bone", "bone"] : ["Node", "node"];
}
