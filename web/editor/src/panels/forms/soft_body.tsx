import { choices, type SceneMesh } from "supple";
import { asObject, isObject, type JsonObject } from "../../document/json.js";
import type { Editor } from "../../editor.js";
import type { Path } from "../../scene_document.js";
import { type Control, Form } from "../fields/form.js";
import { blankMap, mapField } from "../fields/maps.js";
import { listField, textField } from "../fields/pickers.js";
import { seenAs, slotAt } from "../fields/slot.js";
import { choice, presetOf, spec, specOf, specsOf, toggle } from "../fields/specs.js";
import { field } from "../fields/value_row.js";
import { asText } from "../scene/items.js";
import { meshOf } from "../scene/measure.js";
import { findNode, type NodeInfo } from "../scene/nodes.js";
import * as shared from "./shared.js";
import { groupsFrom, idleUnless } from "./table.js";

/** The wind is the world's, but here is where one looks for it. */
const worldWind: Control = {
  key: "air.wind_of_world",
  view({ editor }) {
    const help = "The wind of the whole scene, as under World";
    const row = { ...specOf("world", "wind.velocity"), label: "World wind", help };
    return field(row).view(slotAt(editor, ["wind", "velocity"]));
  },
};

const closedMeshes = new WeakMap<SceneMesh, boolean>();

/** With coincident vertices as one, each edge is met twice, so a hash of each cancels out. */
function isClosed(mesh: SceneMesh): boolean {
  const { positions, triangles } = mesh;
  if (!positions || !triangles?.length) return false;
  if (!closedMeshes.has(mesh)) {
    const bits = new Int32Array(positions.map((x) => x + 0).buffer); // -0 becomes 0
    const mix = (hash: number) => Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
    const place = (v: number) => mix(mix(mix(bits[3 * v]) + bits[3 * v + 1]) + bits[3 * v + 2]);
    const addEdge = (sum: number, from: number, i: number) =>
      sum ^ mix(mix(place(from) + place(triangles[i % 3 === 2 ? i - 2 : i + 1])));
    closedMeshes.set(mesh, triangles.reduce(addEdge, 0) === 0);
  }
  return closedMeshes.get(mesh) as boolean;
}

/** What a body is, where the scene leaves that to its mesh. */
export function natureOf(editor: Editor, path: Path) {
  const body = asObject(editor.document.get(path));
  const node = findNode(editor, body.node);
  const mesh = meshOf(editor, node);
  const isLine = !!mesh && mesh.lineCount > mesh.triangleCount;
  const mode = asText(body.mode) ?? (body.clones ? "clones" : isLine ? "line" : "surface");
  const isSolid = mode === "clones" || (!!mesh && isClosed(mesh));
  const material = mode === "line" ? "rope" : isSolid ? "rubber" : "cotton";
  return { body, node, mode, isSolid, material };
}

function restShapes(editor: Editor, node: NodeInfo | null): Control {
  const mesh = node?.path && editor.document.get([...node.path, "mesh"]);
  const weight = spec("weight", "How far it rests in this shape", {
    min: 0,
    max: 1,
    default: 1,
    flags: ["keyed"],
  });
  const list = listField(
    "rest_shape",
    "rest shape",
    (): JsonObject => (mesh ? { mesh } : { skin: true }),
    () => [
      field(weight),
      field(toggle("skin", "Its own mesh, as its skin poses it")),
      shared.meshField("mesh", "Another mesh with the same vertices"),
      textField("morph", "The name of one of its morph targets"),
      shared.nodeField(editor, "node", "That node's mesh, as it is posed", "None"),
    ],
  );
  return {
    ...list,
    view: (slot) => list.view(isObject(slot.own) ? seenAs(slot, [slot.own]) : slot),
  };
}

export function SoftBodyForm({ editor, path }: { editor: Editor; path: Path }) {
  const { body, node, mode, isSolid, material } = natureOf(editor, path);
  const materials = choices("material");
  const preset = presetOf("soft_body", asText(body.material) ?? material, materials);
  const [isRigid, isClones, isSurface] = ["rigid", "clones", "surface"].map(
    (name) => mode === name,
  );
  const rows = [...specsOf("soft_body"), ...specsOf("soft_asset")];
  const pin = { label: "Pins", help: "1 holds a vertex, and less pulls it softly", target: node };
  const mass = { label: "Mass map", help: "Scales each vertex's mass; 0 pins it", target: node };
  const layouts = [
    {
      entries: [
        field(choice("material", "A preset for the values below", materials, material)),
        mapField("pin", pin),
      ],
    },
    {
      title: "Feel",
      isOpen: true,
      entries: [
        !isRigid && "stretch.stiffness=Stretch stiffness",
        !isRigid && !isClones && "bend.stiffness=Bend stiffness",
        isSolid && isSurface && "shape.frequency=Keep shape",
        isSolid && isSurface && "pressure",
        body.mass === undefined ? "density" : "mass",
        "drag",
        "gravity_scale",
      ],
    },
    {
      title: "Clones",
      isOpen: true,
      isIdle: !isClones,
      entries: [
        shared.meshField("clones.mesh", "What is copied", "Automatic"),
        field(shared.counts("clones.grid.count", "Along each axis", [4, 4, 4])),
        field(shared.vector("clones.grid.spacing", "", [0.25, 0.25, 0.25], { min: 0 })),
        "clones.*",
      ],
    },
    {
      title: "Contact",
      entries: [
        "thickness",
        "friction",
        "restitution=Bounce",
        "self_collision",
        "body_collision",
        shared.collidersField(editor),
        "layer",
        shared.layersField,
        "max_contacts",
      ],
    },
    { title: "Air", entries: [worldWind, "air.*"] },
    { title: "Stretch", isIdle: isRigid, entries: ["stretch.*", "rest_length"] },
    { title: "Shear", isIdle: !isSurface, entries: ["shear.*"] },
    { title: "Bend", isIdle: isRigid || isClones, entries: ["bend.*"] },
    { title: "Shape", isIdle: isRigid, entries: ["shape.*", restShapes(editor, node)] },
    {
      title: "Volume",
      isIdle: !isSolid || !isSurface,
      entries: ["volume.*", !(isSolid && isSurface) && "pressure"],
    },
    { title: "Tearing", isIdle: isRigid, entries: ["tear", "max_tears"] },
    { title: "Skin", isIdle: isRigid, entries: ["skin.*"] },
    shared.inertiaLayout(editor),
    {
      title: "Mesh",
      entries: [
        shared.meshNodeField(editor),
        field(
          choice("mode", "What is simulated: faces, lines, copies, or one piece", [
            "surface",
            "line",
            "clones",
            "rigid",
          ]),
        ),
        field(
          shared.count(
            "subdivide",
            "Splits every face this many times, so that it can drape",
            0,
            [0, 6],
          ),
        ),
        idleUnless(
          isSurface,
          field(
            shared.count(
              "proxy.vertices",
              "Simulates a reduced mesh that carries the full one",
              undefined,
              [50, 10000, "log"],
              { label: "Proxy vertices" },
            ),
          ),
        ),
        mapField("mass_map", { ...mass, canvas: { ...blankMap, invert: true } }),
      ],
    },
  ];
  const groups = groupsFrom(rows, layouts, node);
  return <Form slot={slotAt(editor, path, preset)} groups={groups} without={["name"]} />;
}
