// Small avatars, as glTF's JSON: hips, a head, and hair with a branch. Neither has a mesh.
const skeleton = (hairRotation) => ({
  asset: { version: "2.0" },
  scenes: [{ nodes: [0] }],
  nodes: [
    { name: "hips", translation: [0, 1, 0], children: [1, 7] },
    { name: "head", translation: [0, 0.5, 0], children: [2] },
    { name: "hair", translation: [0.03, 0.05, 0.12], rotation: hairRotation, children: [3] },
    { name: "hair2", translation: [0, -0.15, 0.02], children: [4, 5] },
    { name: "hair3", translation: [0, -0.15, 0] },
    { name: "lock", translation: [0.05, -0.05, 0], children: [6] },
    { name: "lock2", translation: [0.05, -0.1, 0] },
    { name: "tail", translation: [0, 0, 0.1], children: [8] },
    { name: "tail2", translation: [0, -0.1, 0.2] },
  ],
});

/** VRM 1.0. The tail has the hips as its centre. */
export const newAvatar = () => ({
  ...skeleton([0.06, 0.6, 0, 0.797747]),
  extensionsUsed: ["VRMC_vrm", "VRMC_springBone"],
  extensions: {
    VRMC_vrm: {
      specVersion: "1.0",
      humanoid: { humanBones: { hips: { node: 0 }, head: { node: 1 } } },
    },
    VRMC_springBone: {
      specVersion: "1.0",
      colliders: [
        { node: 0, shape: { capsule: { offset: [0, 0, 0.02], tail: [0, 0.4, 0], radius: 0.1 } } },
      ],
      colliderGroups: [{ colliders: [0] }],
      springs: [
        {
          joints: [2, 3, 4].map((node) => ({ node, dragForce: 0.3, hitRadius: 0.02 })),
          colliderGroups: [0],
        },
        { joints: [5, 6].map((node) => ({ node, dragForce: 0.6, stiffness: 0.5 })) },
        { joints: [7, 8].map((node) => ({ node, dragForce: 0.2, gravityPower: 0.5 })), center: 0 },
      ],
    },
  },
});

/** VRM 0.x. */
export const oldAvatar = () => ({
  ...skeleton(),
  extensionsUsed: ["VRM"],
  extensions: {
    VRM: {
      humanoid: {
        humanBones: [
          { bone: "hips", node: 0 },
          { bone: "head", node: 1 },
        ],
      },
      secondaryAnimation: {
        colliderGroups: [
          { node: 0, colliders: [{ offset: { x: 0.02, y: 0.3, z: -0.04 }, radius: 0.1 }] },
        ],
        boneGroups: [
          { bones: [2], center: -1, stiffiness: 1.5, hitRadius: 0.02, colliderGroups: [0] },
          { bones: [7], center: 0, gravityPower: 0.5, gravityDir: { x: 0.6, y: -0.8, z: 0 } },
        ],
      },
    },
  },
});
