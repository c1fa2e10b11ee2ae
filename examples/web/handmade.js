// Objects made from three.js's own: a banner, a jiggle on the GPU, a tail of bones, and a flame.
import { Stage } from "supple/three";
import * as THREE from "three";

function put(parent, geometry, color, [x, y, z]) {
  const material = new THREE.MeshStandardMaterial({
    color,
    roughness: 0.6,
    side: THREE.DoubleSide,
  });
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.set(x, y, z);
  mesh.castShadow = mesh.receiveShadow = true;
  parent.add(mesh);
  return mesh;
}

export function playHandmade({ renderer, camera }) {
  const stage = new Stage();
  const root = new THREE.Group();
  const floor = put(
    root,
    new THREE.RingGeometry(0, 500, 32, 16).rotateX(-Math.PI / 2),
    "white",
    [0, 0, 0],
  );
  floor.castShadow = false;
  stage.addCollider(floor, { plane: {} });

  const rail = put(root, new THREE.BoxGeometry(1.5, 0.04, 0.04), "#55493f", [0, 1.8, 0]);
  const banner = put(rail, new THREE.PlaneGeometry(1.4, 1.5, 35, 38), "#c8402f", [0, -0.77, 0]);
  const top = { kind: "box", from: [-1, 0.74, -1], to: [1, 1, 1] };
  stage.addSoftBody(banner, { material: "cotton", pin: top, thickness: 0.02 });
  const ball = put(root, new THREE.SphereGeometry(0.3, 48, 24), "#76808f", [0, 0.8, 0]);
  stage.addCollider(ball, { sphere: { radius: 0.3 }, friction: 0.1 });

  const pudding = put(
    root,
    new THREE.CapsuleGeometry(0.22, 0.4, 12, 32, 8),
    "#e3ad2f",
    [-1.6, 0.42, 0],
  );
  const mask = {
    param: "mask",
    from: 0,
    to: 1,
    map: { kind: "gradient", from: [0, -0.3, 0], to: [0, 0.4, 0] },
  };
  stage.addJiggle(pudding, {
    gpu: renderer,
    frequency: 2.5,
    pivot: [0, -0.42, 0],
    bindings: [mask],
  });

  const lantern = put(root, new THREE.SphereGeometry(0.1, 32, 16), "#3b3f46", [1.5, 1.4, 0]);
  const bones = Array.from({ length: 9 }, () => new THREE.Bone());
  for (const [i, bone] of bones.entries()) {
    (bones[i - 1] ?? lantern).add(bone);
    bone.position.y = i ? -0.11 : -0.05;
    put(bone, new THREE.SphereGeometry(0.06 - 0.003 * i, 24, 12), "#2f86c9", [0, -0.1, 0]);
  }
  stage.addChain(bones[0], { preset: "hair", tail: 0.1 });
  stage.addEmitter(lantern, { preset: "fire", transform: { position: [0, 0.08, 0], scale: 0.3 } });

  return {
    stage,
    root,
    view: {
      hasPosition: true,
      hasTarget: true,
      position: [2.2, 1.9, 5.6],
      target: [0, 0.95, 0],
      backdrop: "dark",
    },
    floors: [floor],
    update(dt) {
      const time = stage.world.time + dt;
      ball.position.z = 0.9 * Math.cos(1.2 * time);
      pudding.position.z = 0.4 * Math.tanh(5 * Math.sin(2 * time));
      lantern.position.x = 1.5 + 0.3 * Math.sin(3 * time);
      stage.update(dt, camera);
    },
  };
}
