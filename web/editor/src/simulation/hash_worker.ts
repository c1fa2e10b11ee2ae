// Plays a cooked scene as a bake does, and answers with its hash. A later request ends an earlier.
import { init, Scene, World } from "supple";

export type HashRequest = { id: number; bytes: Uint8Array | null };
export type HashAnswer = { id: number; hash: string };

const SLICE = 30; // ms between looks at the messages
let latest = -1;

async function work({ id, bytes }: HashRequest) {
  latest = id;
  await init();
  if (!bytes || latest !== id) return;
  const scene = new Scene(bytes);
  const world = new World({ scene });
  try {
    world.createSceneInstance({ scene });
    const end = scene.view.prerollSteps + Math.floor(scene.view.duration * world.stepRate + 1e-6);
    let hash = world.mixHash();
    let pause = performance.now() + SLICE;
    for (let step = 1; step <= end; step++) {
      world.step(step / world.stepRate - world.time);
      hash = world.mixHash(hash);
      if (performance.now() < pause) continue;
      await new Promise((resume) => setTimeout(resume));
      if (latest !== id) return;
      pause = performance.now() + SLICE;
    }
    postMessage({ id, hash } satisfies HashAnswer);
  } finally {
    world.dispose();
    scene.dispose();
  }
}

addEventListener("message", ({ data }: MessageEvent<HashRequest>) => work(data));
