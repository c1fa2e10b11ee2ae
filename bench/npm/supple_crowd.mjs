// The crowd in Supple's own package, which make web builds.
import { ChainAsset, ChainGroup, init, World } from "../../web/package/dist/index.js";
import { answer, job, time } from "./exchange.mjs";

await init();
const world = new World();
const asset = new ChainAsset({
  parents: job.joints.map(({ parent }) => parent | 0),
  rest: job.joints.map(({ rest }) => rest),
  vrmJoints: job.springs.map((spring) => ({
    ...spring,
    gravityDir: [0, -1, 0],
    colliders: [...job.colliders.keys()],
  })),
  vrmColliders: job.colliders.map(({ tail, ...sphere }) =>
    tail ? { ...sphere, tail, shape: "capsule" } : sphere,
  ),
});

const [first, ...later] = job.frames;
const crowd = new ChainGroup(
  world,
  first.map((transform) => world.createChain({ asset, transform })),
);
const rotations = new Float32Array(4 * crowd.jointCount);
for (const places of later) {
  const positions = Float64Array.from(places.flatMap(({ position }) => position));
  const turns = Float32Array.from(places.flatMap(({ rotation }) => rotation));
  const seconds = time(() => {
    crowd.setTransforms(positions, turns);
    world.step(job.dt);
    crowd.read(rotations);
  });
  answer(Float64Array.of(seconds));
  answer(rotations);
}
