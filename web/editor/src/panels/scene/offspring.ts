// Emitters that are born from the particles of another.
import { asList, type JsonObject, valueAt } from "../../document/json.js";
import type { Path } from "../../scene_document.js";
import { freeName, objectNames } from "./items.js";
import type { Draft } from "./references.js";

const offspring: Record<string, { event: JsonObject; spawn: JsonObject; emitter: JsonObject }> = {
  burst: {
    event: { when: { death: true } },
    spawn: { inherit: { velocity: 0.2 } },
    emitter: {
      speed: [4, 5],
      spread: 360,
      drag: 1.6,
      gravity_scale: 0.2,
      life: [1, 1.6],
      size: { start: 0.45, end: 0.15 },
      color: {
        curve: [
          [0, "#fff2c0"],
          [0.25, "#ff6a3c"],
          [1, "#c040ff"],
        ],
      },
      alpha: {
        curve: [
          [0, 1],
          [0.7, 1],
          [1, 0],
        ],
      },
      render: { texture: "star", blend: "add" },
    },
  },
  trail: {
    event: {},
    spawn: { rate: 60, inherit: { color: 1 } },
    emitter: {
      speed: [0, 0.3],
      spread: 360,
      gravity_scale: 0.05,
      life: [0.3, 0.6],
      size: { start: 0.2, end: 0.03 },
      alpha: { start: 0.8, end: 0 },
      render: { blend: "add" },
    },
  },
};

/** Adds an emitter, and to the list at `events` an event that spawns into it. */
export function addOffspring(draft: Draft, events: Path, kind: "burst" | "trail") {
  const { event, spawn, emitter } = offspring[kind];
  const name = freeName(kind, objectNames(draft.scene));
  // The more parents there are, the less each gives, or the screen would be white.
  const rate = Number(valueAt(draft.scene, [...events.slice(0, 2), "rate"])) || 1;
  const count = Math.max(Math.round(Math.min(240 / rate, 120)), 2);
  draft.add("emitters", { name, ...emitter });
  draft.set([...events, asList(valueAt(draft.scene, events)).length], {
    ...event,
    spawn: { emitter: name, ...(kind === "burst" && { count }), ...spawn },
  });
}

export function makeFirework(draft: Draft, emitter: Path) {
  const rocket = { rate: 1.5, life: [0.8, 1], speed: [9, 11], spread: 30 };
  for (const [key, value] of Object.entries(rocket)) draft.set([...emitter, key], value);
  addOffspring(draft, [...emitter, "events"], "burst");
  addOffspring(draft, [...emitter, "events"], "trail");
}
