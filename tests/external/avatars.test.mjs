// A baked VRM is still that VRM.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { assertNear, asset, needsAssets, scratch } from "../support/supple.mjs";
import { assertValid } from "./glb.mjs";
import { parseGlb, readTrack } from "./glb_contents.mjs";
import { rig } from "./scenes.mjs";

const warningsOfSources = [
  "INVALID_EXTENSION_NAME_FORMAT",
  "IMAGE_FEATURES_UNSUPPORTED",
  "MULTIPLE_EXTENSIONS",
];

const cloth = { name: "cloth", mesh: { grid: { vertices: 3 } }, color: "#ff0000" };

/** Bakes a model beside a soft body, whose node, mesh and material must not displace its own. */
async function bakeBeside(folder, model, ...nodes) {
  const scene = {
    supple: 1,
    duration: 0.2,
    fps: 10,
    nodes: [cloth, { name: "avatar", model }, ...nodes],
    soft_bodies: [{ node: "cloth" }],
  };
  const { stderr } = folder.ok("bake", folder.write("scene.json", scene), "-o", "out.glb");
  return { stderr, ...(await assertValid(folder.bytes("out.glb"), warningsOfSources)) };
}

/** The rig, whose first texture has no image, with a second mesh and a thumbnail. */
function writeAvatar(folder, extensions) {
  const gltf = folder.json(rig(folder).model);
  const constraint = { VRMC_node_constraint: { constraint: { roll: { source: 2 } } } };
  gltf.nodes.push({ name: "hat", mesh: 1, skin: 0, extensions: constraint });
  gltf.scenes[0].nodes = [3, 1, 0];
  gltf.meshes.push({ ...gltf.meshes[0], name: "hat" });
  gltf.materials = [{ name: "felt" }];
  gltf.textures = [{}, { source: 0 }];
  gltf.images.push({ name: "thumbnail", uri: "orange.tga" });
  return folder.write("avatar.gltf", { ...gltf, extensions });
}

const hideSkin = { name: "skin", visible: false };

test("VRM 1.0 keeps its nodes in order, its constraints and its thumbnail", async (t) => {
  const folder = scratch(t);
  const vrm = (...binds) => ({
    VRMC_vrm: {
      meta: { thumbnailImage: 1 },
      humanoid: { humanBones: { hips: { node: 1 } } },
      expressions: { preset: { aa: { morphTargetBinds: binds.map((node) => ({ node })) } } },
    },
  });
  const model = writeAvatar(folder, vrm(0, 3));
  const glb = await bakeBeside(folder, model);
  assert.deepEqual(glb.extensions, vrm(0, 3));
  assert.deepEqual(
    glb.nodes.map(({ name }) => name),
    ["skin", "hip", "knee", "hat", "avatar", "cloth"],
  );
  assert.deepEqual(glb.nodes[3].extensions, folder.json(model).nodes[3].extensions);
  assert.equal(glb.images[1].name, "thumbnail");
  assert.deepEqual(glb.extensionsUsed.sort(), ["VRMC_node_constraint", "VRMC_vrm"]);
  assert.deepEqual((await bakeBeside(folder, model, hideSkin)).extensions, vrm(3));
});

test("VRM 0.x follows meshes and textures that move, and lists every material", async (t) => {
  const folder = scratch(t);
  const model = writeAvatar(folder, {
    VRM: {
      meta: { texture: -1 },
      blendShapeMaster: { blendShapeGroups: [{ binds: [0, 1].map((mesh) => ({ mesh })) }] },
      materialProperties: [{ name: "felt", textureProperties: { _MainTex: 1, _BumpMap: 0 } }],
    },
  });
  const { extensions, meshes, materials } = await bakeBeside(folder, model, hideSkin);
  const { meta, blendShapeMaster, materialProperties } = extensions.VRM;
  assert.deepEqual(blendShapeMaster.blendShapeGroups[0].binds, [{ mesh: 0 }]);
  assert.equal(meshes[0].name, "hat");
  assert.deepEqual(meta, { texture: -1 });
  assert.deepEqual(materialProperties[0].textureProperties, { _MainTex: 0 });
  assert.deepEqual(
    materialProperties.map(({ name }) => name),
    materials.map(({ name }) => name),
  );
});

test("its nodes stay at rest, and the animation holds their pose", async (t) => {
  const folder = scratch(t);
  const gltf = folder.json(writeAvatar(folder, { VRMC_vrm: {} }));
  gltf.nodes[2].rotation = [0.6, 0, 0, 0.8];
  const model = folder.write("avatar.gltf", gltf);
  const scene = { supple: 1, model, clip: "kick", duration: 0 };
  folder.ok("bake", folder.write("scene.json", scene), "-o", "out.glb");
  assertNear(
    (await assertValid(folder.bytes("out.glb"))).nodes[2].rotation,
    [0.6, 0, 0, 0.8],
    1e-6,
  );
  assertNear(readTrack(folder.bytes("out.glb"), "knee", "rotation", 0), [0, 0, 0, 1], 1e-6);
});

test("two avatars cannot both be described", async (t) => {
  const folder = scratch(t);
  const model = writeAvatar(folder, { VRMC_vrm: {} });
  const { extensions, stderr } = await bakeBeside(folder, model, { name: "twin", model });
  assert.equal(extensions, undefined);
  assert.match(stderr, /one VRM avatar/);
});

for (const name of ["Godette_vrm_v4", "springbone_extended_icaps_anglelimit_60"])
  test(`${name} keeps its extensions and every index`, needsAssets, async (t) => {
    const model = asset(`vrm/${name}.vrm`);
    const source = parseGlb(fs.readFileSync(model)).json;
    const glb = await bakeBeside(scratch(t), model);
    glb.extensions.VRM?.materialProperties.pop(); // the cloth's
    assert.deepEqual(glb.extensions, source.extensions);
    for (const list of ["nodes", "meshes", "materials", "textures"])
      for (const [i, { name, mesh, children, source: image }] of (source[list] ?? []).entries()) {
        const baked = glb[list][i];
        assert.deepEqual([baked.mesh, baked.children, baked.source], [mesh, children, image]);
        assert.equal(baked.name ?? "", name ?? "");
      }
  });

test("an avatar whose hair is a chain keeps its data and its skins", needsAssets, async (t) => {
  const folder = scratch(t);
  const model = asset("vrm/Godette_vrm_v4.vrm");
  const source = parseGlb(fs.readFileSync(model)).json;
  const chains = [{ roots: ["HairBall_*"], tail: 0.05 }];
  folder.bake({ model, chains, duration: 0.3, fps: 10, gravity: [20, 0, 0] }, "-o", "out.glb");
  const glb = await assertValid(folder.bytes("out.glb"), warningsOfSources);
  assert.deepEqual(glb.extensions, source.extensions);
  const jointsOf = ({ nodes, skins }) =>
    source.nodes.map((_, n) => skins[nodes[n].skin]?.joints ?? []);
  assert.deepEqual(jointsOf(glb), jointsOf(source));
  const [first, last] = [0, 3].map((frame) =>
    readTrack(folder.bytes("out.glb"), "HairBall_L", "rotation", frame),
  );
  assert.ok(Math.hypot(...first.map((x, axis) => x - last[axis])) > 0.05);
});
