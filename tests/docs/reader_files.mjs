// The folder in which a page's blocks run: a checkout after `make`, and the reader's own files.
import fs from "node:fs";
import path from "node:path";
import { pexText } from "../cli/effect_files.mjs";
import { emptyGltf } from "../cli/fixtures.mjs";
import { newAvatar } from "../support/avatars.mjs";
import { root, scratch } from "../support/supple.mjs";

const build = process.env.SUPPLE_BUILD ?? path.join(root, "build");

function dance() {
  const { gltf, accessor } = emptyGltf();
  const output = accessor([
    [0, 1, 0],
    [0.3, 1, 0],
  ]);
  const samplers = [{ input: accessor([[0], [1]]), output }];
  const channels = [{ sampler: 0, target: { node: 0, path: "translation" } }];
  const humanoid = { humanBones: { hips: { node: 0 } } };
  return {
    ...gltf,
    nodes: [{ name: "hips", translation: [0, 1, 0] }],
    animations: [{ samplers, channels }],
    extensions: { VRMC_vrm_animation: { specVersion: "1.0", humanoid } },
  };
}

const effect = {
  maxParticles: 30,
  particleLifespan: 1,
  duration: -1,
  speed: 50,
  startParticleSize: 20,
  startColorAlpha: 1,
};

export function readerFolder(t) {
  const folder = scratch(t);
  const link = (name, target = path.join(root, name)) => {
    fs.mkdirSync(path.dirname(folder.path(name)), { recursive: true });
    fs.symlinkSync(target, folder.path(name));
  };
  // A copy, since the editor does not follow links out of its folder.
  fs.cpSync(path.join(root, "examples"), folder.path("examples"), { recursive: true });
  for (const name of ["include", "shaders", "node_modules/three", "node_modules/@types"])
    link(name);
  link("node_modules/supple", path.join(root, "web/package"));
  link("build/libsupple.a", path.join(build, "libsupple.a"));
  link("build/wasm/supple.wasm", path.join(root, "web/package/dist/supple.wasm"));

  folder.write("avatar.vrm", newAvatar());
  folder.write("dance.vrma", dance());
  folder.write("fire.pex", pexText(effect));
  return folder;
}
