// What can be exported, and the options of `supple bake` that each format heeds.

export interface ExportOption {
  label: string;
  unit?: string;
  /** Value and label. The first is the default; without them it is a number. */
  choices?: [string, string][];
  placeholder?: string;
}

export interface ExportFormat {
  extension: string;
  title: string;
  help: string;
  options: string[];
  /** It holds one object, which has the same points in every frame. */
  holdsOneBody?: boolean;
}

export const exportOptions: Record<string, ExportOption> = {
  object: { label: "Object" },
  start: { label: "Start", unit: "s", placeholder: "0" },
  duration: { label: "Duration", unit: "s" },
  fps: { label: "Frame rate", unit: "fps" },
  "preview-size": {
    label: "Size",
    choices: [
      ["", "Automatic"],
      ["640x360", "640 × 360"],
      ["960x540", "960 × 540"],
      ["1280x720", "1280 × 720"],
      ["1920x1080", "1920 × 1080"],
    ],
  },
  show: {
    label: "Overlay",
    choices: [
      ["", "None"],
      ["colliders", "Colliders"],
      ["bones", "Bones"],
      ["centers", "Centres of inertia"],
      ["colliders,bones,centers", "All three"],
    ],
  },
  size: { label: "Width", unit: "px", placeholder: "Automatic" },
  layout: {
    label: "Layout",
    choices: [
      ["", "By vertex index"],
      ["uv", "By UV"],
    ],
  },
  bits: {
    label: "Bits a channel",
    choices: [
      ["", "The most"],
      ["16", "16"],
      ["8", "8 (PNG only)"],
    ],
  },
  vat: {
    label: "Shaders",
    choices: [
      ["", "Supple's"],
      ["openvat", "OpenVAT"],
    ],
  },
};

const times = ["start", "duration", "fps"];
const preview = [...times, "preview-size", "show"];
const cache = { options: ["object", ...times], holdsOneBody: true };
const texture = { ...cache, options: [...cache.options, "layout", "size", "bits", "vat"] };

export const exportFormats: ExportFormat[] = [
  {
    extension: ".sup",
    title: "Live scene",
    help: "A game or a web page simulates it with Supple, and plays exactly what you see here.",
    options: ["duration"],
  },
  {
    extension: ".glb",
    title: "Baked animation",
    help: "The animated scene, for Blender and any game engine. It needs no plug-in.",
    options: ["object", ...times],
  },
  {
    extension: ".webp",
    title: "Animated preview",
    help: "A small film that any browser plays, from the scene's camera.",
    options: preview,
  },
  {
    extension: ".png",
    title: "Contact sheet",
    help: "Several moments side by side, in one picture.",
    options: preview,
  },
  {
    extension: ".flipbook.png",
    title: "Sprite sheet",
    help: "Every frame in a grid, with alpha. A JSON file describes it.",
    options: [...times, "size"],
  },
  {
    extension: ".vat.exr",
    title: "Vertex texture, float",
    help: "One body's motion as a texture for a vertex shader, with its mesh and a JSON file.",
    ...texture,
  },
  {
    extension: ".vat.png",
    title: "Vertex texture",
    help: "One body's motion as a texture for a vertex shader, with its mesh and a JSON file.",
    ...texture,
  },
  {
    extension: ".pc2",
    title: "Point cache",
    help: "One body's vertices in every frame, for Blender's Mesh Cache modifier or 3ds Max.",
    ...cache,
  },
  {
    extension: ".mdd",
    title: "Point cache, MDD",
    help: "One body's vertices in every frame, for LightWave, Houdini or Blender.",
    ...cache,
  },
  {
    extension: ".csv",
    title: "Table",
    help: "Every vertex and particle in every frame, as text.",
    options: ["object", ...times],
  },
];
