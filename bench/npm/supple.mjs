// A scene in Supple's own package, which make web builds.
import { init, World } from "../../web/package/dist/index.js";
import { answer, job, time } from "./exchange.mjs";

await init();
const world = new World({ stepRate: 1 / job.dt, gravity: job.gravity });

/** A scene's keys, as the package spells them. */
function camelCased(value) {
  if (value?.constructor !== Object) return value;
  const camelCase = (key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(value).map(([k, v]) => [camelCase(k), camelCased(v)]));
}

function addBody({ vertices, triangles, entry: { node, ...entry } }) {
  const body = world.createSoftBody({
    canSleep: false,
    ...camelCased(entry),
    mesh: { positions: vertices.flatMap(([position]) => position), indices: triangles.flat() },
    pin: { values: vertices.map(([, inverseMass]) => (inverseMass ? 0 : 1)) },
    substeps: job.substeps,
  });
  return { body, positions: new Float32Array(3 * vertices.length) };
}

for (const { friction, ...shape } of job.colliders) {
  world.createCollider({ friction, [shape.normal ? "plane" : "sphere"]: shape });
}
const bodies = job.bodies.map(addBody);
for (let frame = 0; frame < job.frames; frame++) {
  answer(Float64Array.of(time(() => world.step(job.dt))));
  for (const { body, positions } of bodies) {
    body.read(positions);
    answer(positions);
  }
}
