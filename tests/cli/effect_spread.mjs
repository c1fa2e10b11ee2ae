// Compares the statistics of an imported effect with those of its player.
import assert from "node:assert/strict";
import { assertNear } from "../support/supple.mjs";
import { bakeParticles } from "./effect_files.mjs";
import { play } from "./effect_players.mjs";

export const COLUMNS = ["x", "y", "age", "size", "r", "g", "b", "a"];

function moments(rows, name) {
  const mean = rows.reduce((sum, row) => sum + row[name], 0) / rows.length;
  const variance = rows.reduce((sum, row) => sum + (row[name] - mean) ** 2, 0) / rows.length;
  return [mean, Math.sqrt(variance)];
}

/** Looks at a bake and at its player once a second. */
export function assertSpreadAlike(folder, input, player, names = COLUMNS) {
  const seconds = Math.round(Math.min(100, Math.max(4, 1500 / player.rate)));
  const { rows } = bakeParticles(folder, input, "--fps", 1, "--duration", seconds);
  const [baked, played] = [rows.filter((row) => row.frame > 0), play(player, seconds, 60)];
  const error = 1 / Math.sqrt(Math.min(baked.length, new Set(baked.map((row) => row.index)).size));
  assertNear(baked.length / played.length, 1, 0.02 + 2 * error);
  for (const name of names) {
    const [got, wanted] = [moments(baked, name), moments(played, name)];
    const tolerance = 5 * error * wanted[1] + 1e-4;
    assert.ok(
      got.every((value, i) => Math.abs(value - wanted[i]) <= tolerance),
      `the mean and spread of ${name} are ${got}, not ${wanted} ± ${tolerance}`,
    );
  }
}
