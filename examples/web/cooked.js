// Plays a .sup as its artist set it up, over and over.
import { Scene, World } from "supple";
import { Stage } from "supple/three";

export async function playCooked({ camera }, name) {
  const url = `scenes/${name}/${name}.sup`;
  const response = await fetch(url);
  if (!response.ok) throw new Error(await response.text());
  const scene = new Scene(await response.arrayBuffer());
  const stage = new Stage(new World({ scene }));
  const played = stage.addScene(scene, { textures: url });
  scene.dispose(); // its instance keeps it
  await played.ready;

  const { world } = stage;
  const { view } = scene;
  world.seek(view.prerollSteps / world.stepRate);
  const start = world.snapshot();
  const end = world.time + view.duration;
  const rewind = () => {
    world.restore(start);
    stage.pull(camera);
  };
  stage.pull(camera);

  return {
    stage,
    root: played.root,
    view,
    isPlanar: scene.objects.length > 0 && scene.objects.every((object) => object.planar),
    followed: played.nodes[view.follow],
    floors: played.objects.filter(
      (_, i) => played.instance.objects[i]?.getGeometry?.().shape === "plane",
    ),
    rewind,
    update(dt, isHeld) {
      if (world.time > end && !view.loops && !isHeld) rewind();
      stage.update(dt, camera);
    },
  };
}
