// Plays a cooked scene as a bake does. It runs in Node and in a page.

/** Steps to `until` and returns the running hash. */
export function play(world, until, hash) {
  for (let step = world.stepCount + 1; step <= until; step++) {
    world.step(step / world.stepRate - world.time);
    hash = world.mixHash(hash);
  }
  return hash;
}

/** The hash of the whole bake, `straight` through and again from a snapshot of halfway. */
export function replay({ Scene, World }, bytes) {
  const scene = new Scene(bytes);
  const world = new World({ scene });
  world.createSceneInstance({ scene });
  scene.dispose();
  const end = scene.view.prerollSteps + Math.floor(scene.view.duration * world.stepRate + 1e-6);
  const halfway = play(world, end >> 1, world.mixHash());
  const snapshot = world.snapshot();
  const straight = play(world, end, halfway);
  world.restore(snapshot);
  const restored = play(world, end, halfway);
  world.dispose();
  return { straight, restored };
}
