// Every kind of file, cut short.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { folder, run } from "./programs.mjs";

const names = ({ messages }, file) => messages.some((message) => message.includes(file));

function isRefused(cut, file) {
  return !cut.ok && names(cut, file);
}

/** A model is still read without its texture. */
const isLeftOut = (cut, file) => cut.ok && names(cut, file);

/** Nothing marks the end of an OBJ, but no face is made up, and no whole one is lost. */
function keepsWholeFaces(cut, file, text) {
  const faces = [...text.matchAll(/^f (.*)/gm)].map(([, corners]) => corners.trim().split(" "));
  const triangles = faces.reduce((sum, corners) => sum + corners.length - 2, 0);
  const endsALine = text.endsWith("\n") && faces.length > 0;
  return cut.ok ? cut.triangles === triangles : !endsALine && names(cut, file);
}

/** Nor the end of an MTL. A material that is lost is told of. */
function keepsTheMesh(cut, _file, text) {
  return cut.ok && cut.triangles === 3 && (text.includes("newmtl plain") || names(cut, '"plain"'));
}

function imageKinds(extension) {
  const file = `picture.${extension}`;
  const mapped = {
    nodes: [{ name: "a", mesh: { grid: { vertices: [2, 2] } } }],
    soft_bodies: [{ node: "a", pin: { image: file } }],
  };
  const write = (name, text) => fs.writeFileSync(path.join(folder, `${extension}.${name}`), text);
  write("json", JSON.stringify({ supple: 1, ...mapped }));
  write("mtl", `newmtl a\nmap_Kd ${file}\n`);
  write(
    "obj",
    `mtllib ${extension}.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1`,
  );
  return [
    { file, input: `${extension}.json` },
    { file, input: `${extension}.obj`, holds: isLeftOut },
  ];
}

const alone = (...files) => files.map((file) => ({ file }));

const kinds = [
  ...alone("small.json", "small.sup", "everything.glb", "everything.gltf", "new.vrm", "old.vrm"),
  ...alone("wave.vrma", "fountain.psi", "gravity.plist", "binary.plist", "gravity.pex"),
  { file: "everything.bin", input: "everything.gltf" },
  { file: "tile.obj", holds: keepsWholeFaces },
  { file: "tile.mtl", input: "tile.obj", holds: keepsTheMesh },
  ...alone("shapes.x3d", "text.ply", "binary.ply", "text.stl", "binary.stl"),
  ...alone("triangle.dae", "triangle.fbx"),
  ...["png", "jpg", "webp", "tif", "tga", "bmp"].flatMap(imageKinds),
];

/** Tries about `most` lengths of each file. */
export function testCuts(most) {
  for (const { file, input = file, holds = isRefused } of kinds)
    test(`${file} is cut, and ${input} is read`, () => {
      const text = fs.readFileSync(path.join(folder, file), "latin1");
      const stride = Math.max(1, Math.ceil(text.length / most));
      const cuts = run("fuzz_cut", stride, file, input).trim().split("\n").map(JSON.parse);
      const whole = cuts.pop();
      assert.ok(whole.ok && whole.length === text.length, whole.messages.join("\n"));
      const losesNothing = (cut) =>
        (!text.slice(cut.length).trim() || text.slice(0, cut.length).includes("endsolid")) &&
        JSON.stringify({ ...cut, length: whole.length }) === JSON.stringify(whole);
      const wrong = cuts.filter(
        (cut) => !losesNothing(cut) && !holds(cut, file, text.slice(0, cut.length)),
      );
      assert.deepEqual(
        wrong.slice(0, 3),
        [],
        `${wrong.length}: ${JSON.stringify(wrong.slice(0, 3))}`,
      );
    });
}
