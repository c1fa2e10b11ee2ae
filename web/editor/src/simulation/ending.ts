// Whether a scene has an end worth coming back from.
import { presetValues } from "supple";
import { type Fields, fieldsOf, isFields, itemsOf, type Maybe } from "./json.js";

function hasEndingKeys(value: Maybe): boolean {
  if (Array.isArray(value)) return value.some(hasEndingKeys);
  if (!isFields(value)) return false;
  return "keys" in value ? !value.loop : Object.values(value).some(hasEndingKeys);
}

function stopsEmitting(emitter: Fields): boolean {
  const { preset, bursts, file } = emitter;
  const given = typeof preset === "string" ? presetValues("emitter", preset as never) : {};
  const { rate, duration, loop } = { ...given, ...emitter } as Fields;
  const isBrief = typeof duration === "number" && duration < 1e6;
  return !loop && Boolean(bursts || file || isBrief || (preset && !rate));
}

/** A drop, a burst or a keyed move is over after a while. A flag or a walk is not. */
export function comesToAnEnd(scene: Fields): boolean {
  const isFree = (body: Fields) => !body.pin && !body.mass_map;
  return (
    itemsOf(scene.soft_bodies).some((body) => isFree(body) || body.tear) ||
    itemsOf(scene.connectors).length > 0 ||
    itemsOf(scene.emitters).some(stopsEmitting) ||
    itemsOf(scene.nodes).some(({ path, clips }) => clips || (path && !fieldsOf(path).closed)) ||
    hasEndingKeys(scene)
  );
}
