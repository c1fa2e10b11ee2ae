// The Add menu.
import { choices } from "supple";
import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import type { JsonObject } from "../../document/json.js";
import type { Editor } from "../../editor.js";
import { addModel } from "../../files/add_to_scene.js";
import type { IconName } from "../../ui/icon.js";
import type { MenuColumn, MenuItem } from "../../ui/menu.js";
import { change } from "./commands.js";
import { freeName, itemsOf, namesOf, objectNames, worded } from "./items.js";
import { hasFit, needFloor, wornInertia } from "./make.js";
import {
  degreesOf,
  meshOf,
  placeOf,
  pointOf,
  rounded,
  sceneBounds,
  worldMatrix,
} from "./measure.js";
import {
  descendants,
  freeNodeName,
  lineage,
  modelAtHand,
  type NodeInfo,
  nodesOf,
  selectedPath,
} from "./nodes.js";
import type { Draft } from "./references.js";

export const emitterPresets = () => {
  const names = choices("emitter_preset");
  return names.slice(1, names.indexOf("fireworks") + 1);
};

export const breeze = { velocity: [6, 0, 1], turbulence: 1.5 };

export const meshShapes: Record<string, JsonObject> = {
  grid: { size: [1.2, 1.2], vertices: [28, 28] },
  icosphere: { radius: 0.3 },
  box: { size: 0.5, segments: 6 },
  tube: { radius: 0.2, length: 1 },
  torus: { radius: 0.3, tube_radius: 0.12 },
  line: {
    points: [
      [0, 0, 0],
      [1.4, 0, 0],
    ],
    vertices: 40,
  },
};

const palette = ["#e8553d", "#3d8be8", "#f2b632", "#4fbf7a", "#a45ee5", "#2fb8b0"];

/** A new thing stands to the right of what is there. */
function addNode(editor: Editor, draft: Draft, wanted: string, height: number, keys: JsonObject) {
  const bounds = sceneBounds(editor, nodesOf(editor));
  const x = bounds.isEmpty() ? 0 : Math.ceil(10 * bounds.max.x + 8) / 10;
  const name = freeNodeName(editor, draft, wanted);
  const color = keys.mesh && palette[namesOf(draft.scene, "nodes").length % palette.length];
  draft.add("nodes", { name, ...(color && { color }), position: [x, height, 0], ...keys });
  return name;
}

const shape = (kind: string) => ({ mesh: { [kind]: meshShapes[kind] } });
const upright = { mesh: { grid: { size: [1.5, 1], vertices: [36, 24] } }, rotation: [90, 0, 0] };

function addFlag(editor: Editor, draft: Draft) {
  const node = addNode(editor, draft, "flag", 2.1, upright);
  draft.add("nodes", {
    name: freeNodeName(editor, draft, "pole"),
    parent: node,
    mesh: { tube: { radius: 0.025, length: 2.7 } },
    color: "#d9d4c7",
    position: [-0.775, 0, 0.75],
    rotation: [-90, 0, 0],
  });
  if (!draft.scene.wind) draft.set(["wind"], breeze);
  needFloor(draft);
  const pin = { box: { min: [-1, -1, -1], max: [-0.74, 1, 1] } };
  return draft.add("soft_bodies", { node, material: "cotton", pin });
}

function addBody(draft: Draft, node: string, keys: JsonObject) {
  needFloor(draft);
  return draft.add("soft_bodies", { node, ...keys });
}

function addEmitter(draft: Draft, wanted: string, keys: JsonObject) {
  return draft.add("emitters", { name: freeName(wanted, objectNames(draft.scene)), ...keys });
}

const fountain: JsonObject = {
  rate: 20,
  life: 1.2,
  speed: 6,
  spread: 20,
  size: 0.2,
  color: "#ffc060",
  render: { blend: "add" },
};

/** It has a node of its own, by which the gizmo moves it. */
function addCollider(editor: Editor, draft: Draft, kind: string, keys: JsonObject) {
  const node = freeNodeName(editor, draft, kind);
  draft.add("nodes", { name: node, position: [0, 0.4, 0] });
  return draft.add("colliders", { name: node, node, [kind]: keys });
}

/** The bone from which a cape would hang. */
function shouldersOf(model: NodeInfo | null): NodeInfo | undefined {
  const bones = model ? descendants(model).filter(({ source }) => source?.is_joint) : [];
  const guesses = [/chest/i, /spine|torso/i, /neck/i];
  return guesses.flatMap((guess) => bones.filter(({ name }) => guess.test(name)).reverse())[0];
}

/** The top of a model's meshes between two places along Z, in its own space. */
function topBetween(editor: Editor, model: NodeInfo, from: number, to: number): number {
  let top = -Infinity;
  const point = new Vector3();
  for (const node of descendants(model)) {
    const positions = meshOf(editor, node)?.positions ?? [];
    const toModel = worldMatrix(editor, model).invert().multiply(worldMatrix(editor, node));
    for (let i = 0; i < positions.length; i += 3) {
      const { y, z } = point.fromArray(positions, i).applyMatrix4(toModel);
      if (z >= from && z <= to) top = Math.max(top, y);
    }
  }
  return top;
}

/** In the space of a model that faces +Z. It hangs behind one that stands, and lies on one on all fours. */
function cutCape(editor: Editor, model: NodeInfo, bone: NodeInfo) {
  const toModel = worldMatrix(editor, model).invert();
  const inModel = (node: NodeInfo) => placeOf(editor, node).applyMatrix4(toModel);
  const neck = bone.children.find(({ name }) => /neck|head/i.test(name)) ?? bone;
  const collar = inModel(neck);
  const hips = lineage(bone).find(({ name }) => /hip|pelvis/i.test(name)) ?? bone;
  const spine = collar.clone().sub(inModel(hips));
  if (spine.z > 2 * Math.abs(spine.y)) {
    const back = Math.max(collar.y, topBetween(editor, model, collar.z - spine.z, collar.z));
    collar.set(collar.x, back + 0.04 * spine.z, collar.z - 0.1 * spine.z);
    // A back stands further out of its fitted capsules than shoulders do.
    return { collar, width: spine.z, length: spine.z, tilt: 0, gap: 0.08 };
  }
  const height = collar.y;
  collar.add(new Vector3(0, -0.035 * height, -0.085 * height));
  const tilt = MathUtils.degToRad(-70);
  return { collar, width: 0.32 * height, length: 0.6 * height, tilt, gap: 0.025 };
}

function addCape(editor: Editor, draft: Draft, model: NodeInfo, bone: NodeInfo) {
  const { collar, width, length, tilt, gap } = cutCape(editor, model, bone);
  const center = new Vector3(0, Math.sin(tilt), -Math.cos(tilt)).multiplyScalar(length / 2);
  center.add(collar);
  const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  const toBone = worldMatrix(editor, bone).invert().multiply(worldMatrix(editor, model));
  toBone.multiply(new Matrix4().makeRotationX(tilt).setPosition(center));
  toBone.decompose(position, rotation, scale);

  const node = freeNodeName(editor, draft, "cape");
  const [x, z] = [rounded(width * scale.x), rounded(length * scale.x)];
  draft.add("nodes", {
    name: node,
    parent: bone.name,
    mesh: { grid: { size: [x, z], vertices: [14, 24] } },
    color: "#2c5aa0",
    position: pointOf(position),
    rotation: degreesOf(rotation.toArray()),
  });
  if (!hasFit(draft.scene, model)) draft.add("colliders", { node: model.name, fit: {} });
  const box = { min: [-0.3 * x, -z, 0.49 * z].map(rounded), max: [0.3 * x, z, z].map(rounded) };
  return draft.add("soft_bodies", {
    node,
    material: "denim",
    thickness: rounded(gap * z),
    pin: { box },
    skin: { backstop: rounded(0.19 * z) },
    inertia: wornInertia(editor, draft, model),
  });
}

export function additions(editor: Editor): MenuColumn[] {
  const item = (label: string, icon: IconName, work: (draft: Draft) => unknown): MenuItem => ({
    label,
    icon,
    run: () => change(editor, `add ${label.toLowerCase()}`, work),
  });
  const mesh = (label: string, height: number, keys: JsonObject) =>
    item(label, "mesh", (draft) => addNode(editor, draft, label.toLowerCase(), height, keys));
  const body = (label: string, icon: IconName, name: string, kind: string, keys: JsonObject) =>
    item(label, icon, (draft) =>
      addBody(draft, addNode(editor, draft, name, 1.7, shape(kind)), keys),
    );
  const collider = (kind: string, keys: JsonObject) =>
    item(`${worded(kind)} collider`, "collider", (draft) => addCollider(editor, draft, kind, keys));
  const scene = editor.document.value.peek();
  const model = modelAtHand(editor);
  // A cape lies on capsules, which are fitted to the meshes that are not bodies.
  const bodyNodes = itemsOf(scene, "soft_bodies").map(({ node }) => node);
  const canWear = (model ? descendants(model) : []).some(
    ({ hasMesh, name }) => hasMesh && !bodyNodes.includes(name),
  );
  const bone = canWear ? shouldersOf(model) : undefined;
  const [list, index] = selectedPath(editor) ?? [];
  const bodies = namesOf(scene, "soft_bodies");
  const tied = bodies[list === "soft_bodies" ? (index as number) : 0];
  const presets = emitterPresets().map((preset) =>
    item(worded(preset), "emitter", (draft) => addEmitter(draft, preset, { preset })),
  );
  return [
    {
      heading: "Ready to play",
      items: [
        item("Flag", "cloth", (draft) => addFlag(editor, draft)),
        {
          ...item("Cape", "cloth", (draft) => model && bone && addCape(editor, draft, model, bone)),
          title:
            "Hangs from the shoulders of the selected character, which must not be a soft body",
          isDisabled: !bone,
        },
        body("Falling cloth", "cloth", "cloth", "grid", { material: "cotton" }),
        body("Jelly ball", "ball", "ball", "icosphere", { material: "jelly" }),
        body("Rope", "rope", "rope", "line", { thickness: 0.015, pin: { vertices: [0] } }),
      ],
    },
    {
      heading: "Meshes",
      items: [
        { label: "Model…", icon: "model", run: () => addModel(editor) },
        mesh("Sheet", 1.5, upright),
        mesh("Ball", 1, shape("icosphere")),
        mesh("Box", 1, shape("box")),
        mesh("Tube", 0.5, shape("tube")),
        mesh("Ring", 1, shape("torus")),
        mesh("Line", 1.7, shape("line")),
        item("Empty node", "node", (draft) => addNode(editor, draft, "node", 1, {})),
      ],
    },
    {
      heading: "Contact",
      items: [
        item("Floor", "collider", (draft) => draft.add("colliders", { name: "floor", plane: {} })),
        collider("sphere", { radius: 0.4 }),
        collider("box", { size: [0.8, 0.8, 0.8] }),
        collider("capsule", { from: [-0.5, 0, 0], to: [0.5, 0, 0], radius: 0.2 }),
        {
          ...item("Fit to character", "model", (draft) =>
            draft.add("colliders", { node: model?.name ?? "", fit: {} }),
          ),
          title: "Capsules on the bones of the selected model",
          isDisabled: !model || hasFit(scene, model),
        },
        {
          ...item("Connector", "connector", (draft) =>
            draft.add("connectors", { body: tied ?? "", vertices: { vertices: [0] } }),
          ),
          title: "Ties a soft body to a node, to another body or to the world",
          isDisabled: !tied,
        },
      ],
    },
    {
      heading: "Particles",
      items: [
        item("Blank emitter", "emitter", (draft) => addEmitter(draft, "emitter", fountain)),
        ...presets.slice(0, 7),
      ],
    },
    { heading: "\u00a0", items: presets.slice(7) },
  ];
}
