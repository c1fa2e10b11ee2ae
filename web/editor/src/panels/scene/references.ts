// Every place where a scene names something, so that a rename or a deletion leaves none dangling.
import { asList, asObject, type JsonObject, valueAt, withValue } from "../../document/json.js";
import type { Edit, Json, Path } from "../../scene_document.js";
import { itemsOf, type List, namesOf } from "./items.js";

interface Reference {
  path: Path;
  name: string;
  /** In which the name is sought. */
  lists: List[];
  /** What must go if the name does. */
  dependent: Path;
}

// A star is each item or member. The number says how many steps above the name its dependent is.
const places: [pattern: string, lists: List[], above: number][] = [
  ["camera.follow", ["nodes", "soft_bodies", "emitters"], 0],
  ["nodes.*.parent", ["nodes"], 1],
  ["colliders.*.node", ["nodes"], 1],
  ["colliders.*.fit.joints.*", ["nodes"], 0],
  ["colliders.*.fit.without.*", ["nodes"], 0],
  ["soft_bodies|chains|jiggles|deformers|emitters.*.node", ["nodes"], 1],
  ["soft_bodies|chains|jiggles.*.inertia.root|anchor", ["nodes"], 0],
  ["soft_bodies|chains|emitters.*.colliders.*", ["colliders"], 0],
  ["soft_bodies.*.rest_shape.node", ["nodes"], 1],
  ["soft_bodies.*.rest_shape.*.node", ["nodes"], 1],
  ["connectors.*.body", ["soft_bodies"], 1],
  ["connectors.*.to", ["nodes"], 1],
  ["connectors.*.to.body", ["soft_bodies"], 2],
  ["chains.*.roots.*", ["nodes"], 0],
  ["jiggles.*.pivot", ["nodes"], 0],
  ["deformers.*.target", ["nodes"], 1],
  ["deformers.*.second_target", ["nodes"], 0],
  ["emitters.*.events.*.spawn.emitter", ["emitters"], 1],
  ["emitters.*.states.*.events.*.spawn.emitter", ["emitters"], 1],
];

function pathsOf(scene: JsonObject, pattern: string): Path[] {
  const stepsOf = (value: Json | undefined, part: string) => {
    if (part !== "*") return part.split("|");
    return Array.isArray(value) ? [...value.keys()] : Object.keys(asObject(value));
  };
  const below = (paths: Path[], part: string) =>
    paths.flatMap((path) => stepsOf(valueAt(scene, path), part).map((step) => [...path, step]));
  return pattern.split(".").reduce<Path[]>(below, [[]]);
}

export const referencesOf = (scene: JsonObject): Reference[] =>
  places.flatMap(([pattern, lists, above]) =>
    pathsOf(scene, pattern).flatMap((path) => {
      const name = valueAt(scene, path);
      const dependent = path.slice(0, path.length - above);
      return typeof name === "string" ? [{ path, name, lists, dependent }] : [];
    }),
  );

/** Edits, each of which sees the scene as the one before left it. */
export class Draft {
  readonly edits: Edit[] = [];
  scene: JsonObject;

  constructor(scene: JsonObject) {
    this.scene = scene;
  }

  set(path: Path, value: Json | undefined) {
    this.edits.push({ path, value });
    this.scene = withValue(this.scene, path, value) as JsonObject;
  }

  add(list: List, item: JsonObject): Path {
    const path = [list, asList(this.scene[list]).length];
    this.set(path, item);
    return path;
  }
}

const namedLists: List[] = ["soft_bodies", "colliders", "emitters"];

export function rename(draft: Draft, [list, index]: Path, name: string) {
  const before = draft.scene;
  const { name: old, ...rest } = asObject(valueAt(before, [list, index]));
  if (old === undefined) draft.set([list, index], { name, ...rest });
  else draft.set([list, index, "name"], name);
  for (const { path, name: used, lists } of referencesOf(before)) {
    if (list !== "nodes" || typeof old !== "string" || !lists.includes("nodes")) continue;
    if (used === old || used.startsWith(`${old}/`)) draft.set(path, name + used.slice(old.length));
  }
  if (list === "nodes" && old !== undefined)
    namesOf(before, "nodes").forEach((other, i) => {
      if (other?.startsWith(`${old}/`))
        draft.set(["nodes", i, "name"], name + other.slice(`${old}`.length));
    });
  followNames(draft, before);
}

/** Objects take their names from their nodes or presets, and so may change them unasked. */
export function followNames(draft: Draft, before: JsonObject) {
  for (const list of namedLists) {
    const [olds, news] = [namesOf(before, list), namesOf(draft.scene, list)];
    for (const { path, name, lists } of referencesOf(draft.scene)) {
      const next = news[olds.indexOf(name)];
      const isNode = lists.includes("nodes") && namesOf(draft.scene, "nodes").includes(name);
      if (!lists.includes(list) || !next || next === name || isNode) continue;
      if (!news.includes(name)) draft.set(path, next);
      // Colliders may share a name, and the list must still hold the one that has left it.
      else if (list === "colliders")
        draft.set(path.slice(0, -1), [...asList(valueAt(draft.scene, path.slice(0, -1))), next]);
    }
  }
}

export function renameState(draft: Draft, emitter: Path, old: string, name: string) {
  const item = asObject(valueAt(draft.scene, emitter));
  const states = Object.entries(asObject(item.states));
  const renamed = states.map(([key, state]) => [key === old ? name : key, state]);
  draft.set([...emitter, "states"], Object.fromEntries(renamed));
  for (const path of goesTo(draft.scene, emitter, old)) draft.set(path, name);
}

export function removeState(draft: Draft, emitter: Path, name: string) {
  draft.set([...emitter, "states", name], undefined);
  for (const path of goesTo(draft.scene, emitter, name).reverse()) removeDependent(draft, path);
}

function goesTo(scene: JsonObject, emitter: Path, name: string): Path[] {
  const item = asObject(valueAt(scene, emitter));
  return [...pathsOf(item, "events.*.go"), ...pathsOf(item, "states.*.events.*.go")]
    .filter((path) => valueAt(item, path) === name)
    .map((path) => [...emitter, ...path]);
}

/** Also the chain or the event that this leaves with nothing to do. */
function removeDependent(draft: Draft, path: Path) {
  const holder = path.slice(0, -1);
  const others = Object.keys(valueAt(draft.scene, holder) as object).filter(
    (key) => key !== "when",
  );
  const isLast = others.length === 1;
  if (isLast && holder.at(-1) === "roots") draft.set(holder.slice(0, -1), undefined);
  else draft.set(isLast && holder.at(-2) === "events" ? holder : path, undefined);
}

/**
 * Removes an item and all that cannot do without it. `partsOf` gives the names of a model's nodes.
 */
export function remove(draft: Draft, path: Path, partsOf: (node: string) => string[]) {
  const namesIn = (scene: JsonObject, list: List) => {
    const names = namesOf(scene, list).filter((name) => name !== undefined);
    if (list !== "nodes") return names;
    const models = itemsOf(scene, list).filter((node) => node.model !== undefined);
    const owners = [...models.map((node) => `${node.name}`), ...(scene.model ? ["model"] : [])];
    return [...names, ...owners, ...owners.flatMap(partsOf)];
  };
  const matches = (pattern: string, name: string) => {
    const source = pattern.replace(/[.+^${}()|[\]\\]/g, "\\$&");
    return new RegExp(`^${source.replaceAll("*", ".*").replaceAll("?", ".")}$`).test(name);
  };
  const resolves = (scene: JsonObject, { name, lists }: Reference) =>
    lists.some((list) => namesIn(scene, list).some((other) => matches(name, other)));

  const before = draft.scene;
  const gone = asObject(valueAt(before, path));
  const parts = path[0] === "model" ? partsOf("model") : gone.model ? partsOf(`${gone.name}`) : [];
  draft.set(path, undefined);
  if (path[0] === "model") draft.set(["clip"], undefined);
  for (const name of path[0] === "model" ? [...parts, "model"] : parts) {
    const entry = namesOf(draft.scene, "nodes").indexOf(name);
    if (entry >= 0) draft.set(["nodes", entry], undefined);
  }
  for (;;) {
    const isLost = (use: Reference) => !resolves(draft.scene, use) && resolves(before, use);
    const lost = referencesOf(draft.scene).find(isLost);
    if (!lost) return;
    removeDependent(draft, lost.dependent);
  }
}
