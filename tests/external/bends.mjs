// Scenes whose deformers strain an exported skin in different ways. Each bends "Strip".
import { hingeScene, ramp, stripGltf } from "../cli/bellows_fixtures.mjs";

const scenes = {
  hinge: hingeScene("strip.gltf"),
  twoTargets: hingeScene("strip.gltf", { second_target: "lift" }, [
    { name: "car", position: [1, 2, 3], rotation: ramp([10, 0, 20], [40, 50, 20]) },
    { name: "Strip", parent: "car", scale: [-0.5, 2, 1] },
    {
      name: "lift",
      position: ramp([4, 0, 0], [4, 1, 0]),
      rotation: [30, 40, 50],
      scale: ramp(2, 3),
    },
  ]),
  bentFromTheStart: {
    ...hingeScene("strip.gltf", { target: "End", bind: "rest" }, [
      { name: "End", parent: "hinge", rotation: [20, 0, 10] },
    ]),
    clip: 0,
  },
  dualQuaternion: hingeScene("strip.gltf", { method: "dual_quaternion" }),
  sheared: hingeScene("strip.gltf", { target: "arm" }, [
    { name: "wide", scale: [2, 1, 1] },
    { name: "arm", parent: "wide", rotation: ramp([0, 0, 0], [0, 0, 45]) },
  ]),
};

/** Bakes each to a GLB. Returns its `file`, the CSV's `frames`, and whether it `isSkin`. */
export function bakeBends(folder) {
  folder.write("strip.gltf", stripGltf());
  return Object.entries(scenes).map(([name, scene]) => ({
    file: `${name}.glb`,
    frames: folder.bake(scene, "-o", `${name}.glb`).frames,
    isSkin: !["dualQuaternion", "sheared"].includes(name),
  }));
}
