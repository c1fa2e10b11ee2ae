// Scenes that try each key of the schema in each of its forms, at and past its limits.
import { companions, examples, numbers, places } from "./places.mjs";
import { choices, formsOf, isKeys, schema, sectionsOf } from "./schema.mjs";

const endsWith = (at, end) => !end || at === end || at.endsWith(`.${end}`);
const lookUp = (table, at) => Object.entries(table).find(([end]) => endsWith(at, end))?.[1];
const sections = Object.fromEntries(sectionsOf(schema));
const clamp = (x, { minimum = -Infinity, maximum = Infinity }) =>
  Math.min(Math.max(x, minimum), maximum);

/** An object with what it needs to have `key`. */
function around(form, at, key) {
  const given = { ...places[at]?.start, ...lookUp(companions, `${at}.${key}`) };
  const kinds = choices(form.oneOf ?? form.anyOf);
  const needed = [
    ...(form.required ?? []),
    ...choices(form.dependencies?.[key]?.anyOf).slice(0, 1),
  ];
  if (kinds.length > 0 && !kinds.some((kind) => kind === key || needed.includes(kind)))
    needed.push(kinds[0]);
  if (form.minProperties) needed.push("end");
  for (const other of needed) given[other] ??= usual(form.properties[other], `${at}.${other}`);
  return given;
}

/** An ordinary value of a form. Those of successive `index` differ, as points often must. */
function sample(form, at, index = 0) {
  if (form.section === "mesh") return { grid: { vertices: 2 } };
  if (form.section) return sample(sections[form.section], form.section);
  if (form.enum) return form.enum[0];
  if (form.type === "boolean") return true;
  if (form.type === "string") return form.pattern ? "#102030" : lookUp(examples, at);
  if (form.type === "object" && !form.properties) return { next: {} };
  if (form.type === "object") return around(form, at);
  if (form.type !== "array") return clamp((lookUp(numbers, at) ?? 1) + index, form);
  if (Array.isArray(form.items)) return form.items.map((item) => usual(item, at));
  const length = at === "map.values" ? 4 : Math.max(form.minItems ?? 0, 1);
  const step = form.items.type === "array" ? 1 : 0;
  return Array.from({ length }, (_, i) => usual(form.items, at, index + step * i));
}

const usual = (node, at, index) => sample(formsOf(node)[0], at, index);

function* limits({ type, minimum, maximum }) {
  for (const [limit, way] of [
    [minimum, -1],
    [maximum, 1],
  ]) {
    if (limit === undefined) continue;
    yield limit;
    yield limit + way * (type === "integer" ? 1 : Math.abs(limit) / 100 || 1e-3);
  }
}

function* listValues(form, at) {
  const list = sample(form, at);
  const parts = Array.isArray(form.items) ? form.items : [form.items];
  for (const [i, part] of parts.entries())
    for (const item of values(part, at)) yield list.map((old, k) => (k === i ? item : old));
  if (form.minItems !== form.maxItems) yield list.slice(1);
  if (form.minItems !== form.maxItems && form.maxItems)
    for (const more of [0, 1])
      yield Array.from({ length: form.maxItems + more }, (_, i) => list[i % list.length]);
}

/** Values in and just out of each form of `node`. The keys of objects are tried in their turn. */
function* values(node, at) {
  for (const form of formsOf(node)) {
    if (form.enum) yield* form.enum;
    else if (form.type === "boolean") yield* [true, false];
    else yield sample(form, at);
    if (form.type === "string") yield "";
    else if (form.type === "array") yield* listValues(form, at);
    else if (!isKeys(form)) yield* limits(form);
    else
      for (const item of values(form.properties.keys.items.items[1], at))
        yield { keys: [[0, item]] };
  }
}

const isNumeric = (form) => /number|integer/.test(form.items?.type ?? form.type);

/** Forms that some numbers may take. The loader must refuse those that the schema does. */
const strangers = [
  true,
  "auto",
  0.5,
  [1, 1],
  [1, 1, 1],
  { keys: [[0, 1]] },
  { keys: [[0, [1, 1, 1]]] },
  { from: 1, to: 1, map: { vertices: [0] } },
];

function* probeObject(form, at, scene) {
  const least = around(form, at);
  yield { at, value: least, scene: scene(least) };
  yield { at, value: "an unknown key", scene: scene({ ...least, nonsense: 1 }) };
  for (const key of form.required ?? [])
    yield { at, value: `no ${key}`, scene: scene({ ...least, [key]: undefined }) };
  for (const [key, node] of Object.entries(form.properties)) {
    const [path, others] = [`${at}.${key}`, around(form, at, key)];
    const sceneWith = (value) => scene({ ...others, [key]: value });
    const isPlain = form.properties.map || !formsOf(node).some(isNumeric);
    const odd = isPlain ? [null] : strangers;
    const tried = new Set([...values(node, path), ...odd].map((value) => JSON.stringify(value)));
    for (const value of [...tried].map((text) => JSON.parse(text)))
      yield { at: path, value, scene: sceneWith(value) };
    if ("default" in node)
      yield { at: path, value: node.default, scene: sceneWith(node.default), same: sceneWith() };
    yield* probeWithin(node, path, sceneWith);
  }
}

function* probeWithin(node, at, scene) {
  for (const form of formsOf(node)) {
    if (form.items?.properties) yield* probeObject(form.items, at, (item) => scene([item]));
    const isRepeat = isKeys(form) ? at !== "scene.gravity" : /^state\.|(size|color)\.to$/.test(at);
    if (form.properties && !isRepeat) yield* probeObject(form, at, scene);
  }
}

/** Each is `{ at, value, scene }`. One that gives a key its default has the `same` without it. */
export function* probes() {
  for (const [name, node] of Object.entries(sections))
    yield* probeWithin(node, name, places[name].scene);
}
