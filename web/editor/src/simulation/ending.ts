// Whether a scene has an end worth coming back from.
import { presetValues } from "supple";
import { asObject, isObject, type JsonObject } from "../document/json.js";
import { itemsOf, type Maybe } from "./reading.js";

function hasEndingKeys(value: Maybe): boolean {
  if (Array.isArray(value)) return value.some(hasEndingKeys);
  if (!isObject(value)) return false;
  return "keys" in value ? !value.loop : Object.values(value).some(hasEndingKeys);
}

function stopsEmitting(emitter: JsonObject): boolean {
  const { preset, bursts, file } = emitter;
  const given = typeof preset === "string" ? presetValues("emitter", preset as never) : {};
  const { rate, duration, loop } = { ...given, ...emitter } as JsonObject;
  const isBrief = typeof duration === "number" && duration < 1e6;
  return !loop && Boolean(bursts || file || isBrief || (preset && !rate));
}

/** A drop, a burst or a keyed move is over after a while. A flag or a walk is not. */
export function comesToAnEnd(scene: JsonObject): boolean {
  const isFree = (body: JsonObject) => !body.pin && !body.mass_map;
  return (
    itemsOf(scene.soft_bodies).some((body) => isFree(body) || body.tear) ||
    itemsOf(scene.connectors).length > 0 ||
    itemsOf(scene.emitters).some(stopsEmitting) ||
    itemsOf(scene.nodes).some(({ path, clips }) => clips || (path && !asObject(path).closed)) ||
    hasEndingKeys(scene)
  );
}
