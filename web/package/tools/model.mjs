// Picks the structs that cross to JavaScript, and describes their fields as it sees them.
import { arrayOf } from "./arrays.mjs";

export const camel = (name) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
export const pascal = (name) => camel(name.replace(/^sup/, ""));

export const isHandle = (struct) => struct?.fields.length === 1 && struct.fields[0].name === "id";

const given = /^sup_(?!scene_(?!instance_def))\w+_def$/;
const returned = new RegExp(
  "^sup_(\\w+_(stats|info)|scene_(view|node|mesh|skin|texture|material|object)|param|topology|" +
    "ray_hit|body_contact|bone|collider_impulse|particle_render|fitted_capsule|deformer_pose)$",
);
// JavaScript has a shorter form for each of these.
const plain = /^sup_(vec3|dvec3|quat|range|transform|matrix)$/;
const hostOnly = /^sup_(allocator|scheduler)$/;

function describe(api, name) {
  const { size, fields } = api.structs[name];
  const isSized = fields[0].type === "uint32_t" && /^size/.test(fields[0].name);
  const shown = fields
    .slice(isSized ? 1 : 0)
    .filter((field) => field.name !== "reserved" && !hostOnly.test(field.type));
  const kind = name.replace(/^sup_(\w+)_def$/, "$1");
  return {
    size,
    isSized,
    kind: kind in api.enums.sup_def_kind ? kind : undefined,
    fields: shown.map((field) => ({
      ...field,
      key: camel(field.name),
      type: field.type === "sup_array" ? "float" : field.type,
      array: arrayOf(api, name, field),
    })),
  };
}

/** The `structs` by name, and the names of those that are `inputs` and `outputs`. */
export function makeModel(api) {
  const structs = {};
  function reach(name, found) {
    if (!api.structs[name] || plain.test(name) || isHandle(api.structs[name]) || found.has(name))
      return;
    found.add(name);
    structs[name] ??= describe(api, name);
    for (const field of structs[name].fields) reach(field.type, found);
  }
  const [inputs, outputs] = [given, returned].map((roots) => {
    const found = new Set();
    for (const name in api.structs) if (roots.test(name)) reach(name, found);
    return found;
  });
  return { structs, inputs, outputs };
}
