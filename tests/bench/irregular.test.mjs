import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { assertNear, scratch } from "../support/supple.mjs";

test("the irregular cloth is a Delaunay triangulation of its square, of mixed valence", (t) => {
  const folder = scratch(t);
  execFileSync(`${process.env.SUPPLE_BUILD}/supple-bench`, ["--irregular-mesh=a.obj"], {
    cwd: folder.folder,
  });
  const lines = (pattern) =>
    [...folder.text("a.obj").matchAll(pattern)].map(([, rest]) => rest.split(" ").map(Number));
  const points = lines(/^v (.*)/gm);
  const valences = points.map(() => 0);
  const facing = new Map(); // the sum of the angles across from each edge
  let area = 0;
  for (const face of lines(/^f (.*)/gm)) {
    for (let k = 0; k < 3; k++) {
      const [apex, ...ends] = [0, 1, 2].map((i) => face[(k + i) % 3] - 1);
      const [a, b] = ends.map((end) => points[end].map((x, axis) => x - points[apex][axis]));
      const up = a[2] * b[0] - a[0] * b[2];
      assert.ok(up > 0);
      area += up / 6;
      valences[apex]++;
      const edge = ends.sort().join();
      facing.set(edge, (facing.get(edge) ?? 0) + Math.atan2(up, a[0] * b[0] + a[2] * b[2]));
    }
  }
  assert.equal(points.length, 4096);
  assertNear(area, 4, 1e-4);
  assert.ok(Math.max(...facing.values()) < Math.PI + 1e-3);
  assert.ok(Math.min(...valences) > 0);
  assert.ok(valences.filter((count) => count === 6).length < 0.6 * points.length);
});
