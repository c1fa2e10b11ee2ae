// The scene keys for sleep and for levels of detail.
import assert from "node:assert/strict";
import test from "node:test";
import { scratch } from "../support/supple.mjs";
import { clothScene } from "./fixtures.mjs";

function reportOf(s, body) {
  const scene = clothScene({ body, colliders: [{ plane: { offset: -0.01 } }], duration: 2.5 });
  return s.bake(scene).report.objects.cloth;
}

test("a cloth on the floor sleeps unless it may not", (t) => {
  const s = scratch(t);
  assert.equal(reportOf(s, {}).asleep, true);
  assert.equal(reportOf(s, { can_sleep: false }).asleep, false);
});

test("keys on detail take substeps away", (t) => {
  const detail = {
    keys: [
      [0.5, 1],
      [1, 0],
    ],
  };
  assert.equal(reportOf(scratch(t), { substeps: 16, can_sleep: false, detail }).substeps, 4);
});
