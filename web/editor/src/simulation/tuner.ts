// Takes a running world from one state of the document to the next, as far as it can go live.
import {
  type Binding,
  type Clip,
  type DefKind,
  Emitter,
  type Parameter,
  type SceneInstance,
  SoftBody,
} from "supple";
import { asObject, isObject, type JsonObject } from "../document/json.js";
import type { Cooked } from "../server.js";
import { changedKeys, hasKeys, itemsOf, type Maybe } from "./reading.js";
import { fallback, liveRows, rowsOf } from "./rows.js";
import { spreadOver } from "./spread.js";
import { firstOf, toKeys, toMap, toTransform, toValue } from "./values.js";

/** How the world stands to the document. A rough one shows an edit well enough during a drag. */
export type Fit = "whole" | "rough" | "lacking";

/** What takes any live parameter by its name. */
interface Tunable {
  set(name: string, value: unknown): void;
  bind(name: string, binding: Binding): void;
}

const kinds: Record<string, DefKind> = {
  soft_bodies: "soft_body",
  colliders: "collider",
  chains: "chain",
  jiggles: "jiggle",
  connectors: "connector",
  emitters: "emitter",
};
const placing = ["position", "rotation", "scale"];
const widthOf = ({ type }: Parameter) => (type === "vec3" ? 3 : type === "range" ? 2 : 1);

export class Tuner {
  fit: Fit = "whole";
  /** It has changed the world, which so no longer plays as the bake. */
  hasTuned = false;
  readonly #clips = new Map<number, Clip>();
  readonly #start: number;
  #isFelt = false;

  constructor(
    readonly instance: SceneInstance,
    readonly cooked: Cooked,
    private scene: JsonObject,
  ) {
    this.#start = instance.scene.view.prerollSteps / instance.world.stepRate;
  }

  /** If `isFelt`, what hangs from a node feels it move; otherwise it is carried along. */
  tune(scene: JsonObject, isFelt: boolean) {
    const before = this.scene;
    this.scene = scene;
    this.#isFelt = isFelt;
    for (const key of changedKeys(before, scene)) {
      // The view takes the rest of a camera from the latest cook.
      const isLook =
        key === "camera" && asObject(before[key]).follow === asObject(scene[key]).follow;
      if (isLook || key === "fps") continue;
      this.hasTuned = true;
      if (key === "nodes") this.#tuneNodes(itemsOf(before.nodes), itemsOf(scene.nodes));
      else if (key in kinds) this.#tuneList(key, itemsOf(before[key]), itemsOf(scene[key]));
      else this.#try(() => this.#tuneWorld(key, before[key], scene[key]));
    }
  }

  /** For a world that has played up to now without these edits. */
  tuneLate(scene: JsonObject) {
    this.tune(scene, false);
    if (this.hasTuned) this.#roughen();
  }

  #roughen() {
    if (this.fit === "whole") this.fit = "rough";
  }

  /** Whatever is refused here is left to the cooker, which takes it or says what is wrong. */
  #try(change: () => void) {
    try {
      change();
    } catch {
      this.fit = "lacking";
    }
  }

  #tuneWorld(key: string, before: Maybe, after: Maybe) {
    const [was, now] = [before, after].map((value) =>
      rowsOf("world", value === undefined ? {} : { [key]: value }),
    );
    for (const name of changedKeys(was, now))
      this.#setRow("world", this.instance.world as unknown as Tunable, -1, name, now[name]);
  }

  #tuneList(list: string, before: JsonObject[], after: JsonObject[]) {
    // Once items have come or gone, an index may mean another.
    const known = new Set(this.cooked.objects.filter(([key]) => key === list).map(([, i]) => i));
    if (before.length !== after.length || known.size !== after.length) {
      this.fit = "lacking";
      return;
    }
    for (const [object, [key, index]] of this.cooked.objects.entries()) {
      const [was, now] = [before[index as number], after[index as number]];
      if (key === list && changedKeys(was, now).length > 0 && !this.#isPart(object))
        this.#try(() => this.#tuneObject(kinds[list], object, was, now));
    }
  }

  /** A preset's own sub-emitters take none of its keys. */
  #isPart(object: number) {
    const { objects } = this.instance.scene;
    const { kind, name } = objects[object];
    return kind === "emitter" && objects.some((each) => name.startsWith(`${each.name}/`));
  }

  #tuneObject(kind: DefKind, object: number, before: JsonObject, after: JsonObject) {
    const handle = this.instance.objects[object];
    const [was, now] = [rowsOf(kind, before), rowsOf(kind, after)];
    const map = (key: string) => (key in now ? this.#map(object, now[key]) : null);
    const tune = (key: string) => {
      if (handle instanceof SoftBody && key === "pin") handle.setPin(map(key));
      else if (handle instanceof SoftBody && key === "mass_map") handle.setMassMap(map(key));
      else if (handle instanceof Emitter && /^(position|quaternion|scale)$/.test(key)) {
        const transform = toTransform({ ...now, rotation: now.quaternion });
        if (!this.#isFelt) handle.teleport(transform);
        handle.setTransform(transform);
      } else if (handle instanceof Emitter && key === "states")
        this.#tuneStates(handle, object, asObject(was.states), asObject(now.states));
      else this.#setRow(kind, handle as unknown as Tunable, object, key, now[key]);
    };
    const keys = changedKeys(was, now);
    for (const key of keys) this.#try(() => tune(key));
    // A new key may replace more of a preset than its own row, and a preset's parts scale with it.
    const isLayered = kind === "emitter" && (after.preset || after.file);
    if (keys.some((key) => key === "velocity" || (isLayered && (!(key in was) || key === "scale"))))
      this.#roughen();
  }

  #tuneStates(emitter: Emitter, object: number, before: JsonObject, after: JsonObject) {
    for (const name of changedKeys(before, after)) {
      const state = this.instance.scene.objects[object].looks.findIndex((s) => s.name === name);
      const [was, now] = [before, after].map((all) => rowsOf("emitter", asObject(all[name])));
      if (state < 1 || !(name in after)) throw new RangeError("the states have changed");
      const bind = (key: string, binding: Binding) =>
        emitter.bindState(state, key as never, binding);
      const set = (key: string, to: unknown) => bind(key, { to } as Binding);
      for (const key of changedKeys(was, now))
        this.#setRow("emitter", { bind, set }, object, key, now[key]);
    }
  }

  #map(object: number, value: Maybe) {
    return toMap(value, (values) => spreadOver(this.instance.scene, object, values));
  }

  #setRow(kind: DefKind, target: Tunable, object: number, key: string, given: Maybe) {
    const row = liveRows(kind).get(key);
    const value = given ?? (row && fallback(kind, row));
    if (!row || value === undefined) throw new RangeError(`${key} is not live`);
    const convert = (each: Maybe) => toValue(each, widthOf(row), this.#start);
    if (row.type === "bool" || row.type === "enum") target.set(row.name, value);
    else if (value === "auto") target.set(row.name, 0);
    else if (key === "release") target.set(row.name, (value as number) + this.#start);
    else if (!isObject(value) || hasKeys(value)) target.set(row.name, convert(value));
    else {
      const { from, to, map } = "map" in value ? value : { from: 0, to: 1, map: value };
      target.bind(row.name, {
        from: convert(from ?? Number(row.flags.includes("from_one"))),
        to: convert(to),
        map: this.#map(object, map),
      });
    }
  }

  #tuneNodes(before: JsonObject[], after: JsonObject[]) {
    if (after.length < before.length) {
      this.fit = "lacking";
      return;
    }
    for (const [entry, now] of after.entries()) {
      const isListed = entry < before.length;
      const was = isListed ? before[entry] : { name: now.name };
      const keys = changedKeys(was, now);
      if (isListed && keys.length === 0) continue;
      const { nodes } = this.cooked;
      const node = nodes.findIndex((each) =>
        now.name === undefined ? isListed && each.entry === entry : each.reference === now.name,
      );
      if (node < 0 || keys.includes("name")) this.fit = "lacking";
      else this.#try(() => this.#tuneNode(node, was, now, keys));
    }
  }

  #tuneNode(index: number, before: JsonObject, after: JsonObject, keys: string[]) {
    const node = this.instance.nodes[index];
    if (keys.some((key) => key !== "path" && !placing.includes(key))) this.fit = "lacking";
    if (keys.includes("path"))
      node.setPath(after.path ? { ...asObject(after.path), start: this.#start } : null);
    if (this.#setsTheStart(index)) this.#roughen();
    if (!keys.some((key) => placing.includes(key))) return;

    const isOfModel = this.cooked.nodes[index].owner >= 0;
    const isAnimated = (key: string) => isOfModel || hasKeys(before[key]) || hasKeys(after[key]);
    if (!isOfModel) {
      if (!this.#isFelt) node.teleport(toTransform(after));
      node.setTransform(toTransform(after));
    }
    const isOverridden = this.#clips.has(index);
    if (isOverridden || placing.some(isAnimated)) this.#animate(index, after);
    const isLost = (key: string) => !(key in after) && (isOverridden || isAnimated(key));
    if (keys.some((key) => placing.includes(key) && isLost(key))) this.fit = "lacking";
  }

  /** A later clip wins over the scene's own. */
  #animate(index: number, entry: JsonObject) {
    const node = this.instance.nodes[index];
    const channels = placing
      .filter((key) => key in entry)
      .map((key) => {
        const isQuaternion = (firstOf(entry[key]) as number[]).length === 4;
        const property = (key === "rotation" && !isQuaternion ? "euler" : key) as "position";
        return { node, property, keys: toKeys(entry[key], isQuaternion ? 4 : 3, this.#start) };
      });
    const clip = this.instance.world.createClip({ channels, loop: false });
    this.#clips.get(index)?.dispose();
    this.#clips.set(index, clip);
  }

  /** Where a node starts decides where free bodies do, and how things are bound and tied. */
  #setsTheStart(index: number) {
    const { nodes, objects } = this.instance.scene;
    const isBelow = (node: number): boolean =>
      node === index || (node >= 0 && isBelow(nodes[node].parent));
    return objects.some(({ kind, node }, i) => {
      if (kind !== "soft_body") return kind === "deformer" || kind === "connector";
      return (
        isBelow(node) && !itemsOf(this.scene.soft_bodies)[this.cooked.objects[i][1] as number]?.pin
      );
    });
  }
}
