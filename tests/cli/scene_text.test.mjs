// A scene's text: the forms that it is saved in, and what is said of its mistakes.
import assert from "node:assert/strict";
import test from "node:test";
import { scratch } from "../support/supple.mjs";
import { assertMessages, clothScene, grid, messages } from "./fixtures.mjs";

test("comments, trailing commas, a byte-order mark, CRLF and UTF-16 change nothing", (t) => {
  const folder = scratch(t);
  const name = 'a // b /* c */ ,] "d" \\';
  const scene = clothScene({ node: { name }, body: { node: name } });
  const clean = folder.bake(scene);
  const typed = JSON.stringify(scene, null, 1)
    .replace(/([^[{,])\n(\s*[\]}])/g, '$1, // a "note\n$2')
    .replace("{", "/* two\nlines */\u00a0{")
    .replaceAll("\n", "\r\n");
  for (const encoding of ["utf8", "utf16le"]) {
    const baked = folder.bake(folder.write("typed.json", Buffer.from(`\ufeff${typed}`, encoding)));
    assert.deepEqual(Object.keys(baked.report.objects), [name]);
    assert.equal(baked.report.hash, clean.report.hash);
  }
});

test("text that is not JSON gets its line and the likely cause", (t) => {
  const folder = scratch(t);
  for (const [text, expected] of [
    ["// nothing\n", /^s.json: the file is empty/],
    ['{\n"fps": 30,\n"fps": 24}', /^s.json:3: .*"fps".*only once/],
    ['{\n"fps": 30\n"duration": 1}', /^s.json:3: .*comma/],
    ['{"model":\n"models\\duck.glb"}', /^s.json:2: .*in a path/],
    ['{"nodes": [,]}', /^s.json:1: not valid JSON/],
    ['{\n/* open\n"fps": 1}', /^s.json:2: .*a comment/],
    ['{"nodes": [\n{', /^s.json:2: .*cut short/],
    ["[]", /^s.json:1: a scene is an object/],
    ['{"supple": 2}', /^s.json:1: supple: must be 1/],
  ]) {
    const { status, stderr } = folder.run("check", folder.write("s.json", text));
    assert.equal(status, 1);
    assertMessages(stderr, "error", [expected]);
  }
});

/** Checks a scene that has one mistake on each line that is given a pattern. */
function assertErrorsByLine(folder, lines) {
  const text = lines.map((line) => [line].flat()[0]).join("\n");
  const { status, stderr } = folder.run("check", folder.write("s.json", text));
  assert.equal(status, 1);
  const patterns = lines.flatMap((line, i) =>
    Array.isArray(line) ? [new RegExp(`^s\\.json:${i + 1}: ${line[1].source}`)] : [],
  );
  assertMessages(stderr, "error", patterns);
}

test("a word from another tool is answered with Supple's, where that fits", (t) => {
  assertErrorsByLine(scratch(t), [
    ['{"cloth": [],', /cloth: unknown key; did you mean "soft_bodies"\?$/],
    '"nodes": [{"name": "a",',
    ['"animation": "Run",', /nodes\[0\].animation: unknown key; did you mean "clip"\?$/],
    ['"lifetime": 1},', /nodes\[0\].lifetime: unknown key; expected "name"/],
    ['{"name": "b", "parent": "a", "mesh": {"box": {}, "plane": {}}}],', /.*plane: .*"grid"\?$/],
    '"chains": [{"roots": ["a"], "tail": 1,',
    ['"stiffness": 1}]}', /chains\[0\].stiffness: unknown key; did you mean "frequency"\?$/],
  ]);
});

test("check gives every error once, with its line, key and cause", (t) => {
  assertErrorsByLine(scratch(t), [
    "{ /* a comment",
    "of two lines */",
    ['"duraton": 1,', /duraton: unknown key; did you mean "duration"\?/],
    ['"fps": "30",', /fps: must be a number, not the string "30"/],
    ['"gravity": [0, -9.81],', /gravity: must be a list of 3 numbers, not a list of 2/],
    ['"camera": {"fov": 200},', /camera.fov: must be from 1 to 170 degrees, not 200/],
    '"nodes": [',
    '{"name": "sheet", "mesh": {"grid": {}},',
    ['"rotation": [0, 0, 0, 0],', /nodes\[0\].rotation: a quaternion must not be 0/],
    ['"scale": {"keys": [[1, 1], [0, 2]]},', /nodes\[0\].scale.keys\[1\]: times must not fall/],
    ['"color": "red"},', /nodes\[0\].color: must be "#rrggbb"/],
    ['{"name": "sheet"},', /nodes\[1\].name: the node "sheet" is also listed at line 8/],
    ['{"name": "lost", "mesh": "lost.obj"},', /nodes\[2\].mesh: lost.obj: cannot read it/],
    ['{"mesh": {"gird": {}}},', /nodes\[3\].mesh.gird: unknown key; did you mean "grid"/],
    ['{"mesh": {"grid": {"vertices": [1, 5]}}},', /nodes\[4\].mesh.grid: .*2 or more, not 1/],
    ['{"mesh": "textures\\new.obj"},', /nodes\[5\].mesh: a single \\ starts an escape/],
    ['{"name": "a", "parent": "b"}, {"name": "b", "parent": "a"},', /.*its own ancestor/],
    ['{"clip": "walk"},', /nodes\[8\].clip: needs a "model"/],
    ["7],", /nodes\[9\]: must be an object/],
    '"colliders": [',
    ['{"friction": 1},', /colliders\[0\]: needs one of the keys "plane", "sphere"/],
    ['{"plane": {}, "box": {}},', /colliders\[1\].box: "plane" is already given/],
    ['{"sphere": {"centre": [0, 0, 0]}},', /colliders\[2\].sphere.centre: .*mean "center"/],
    ['{"plane": {"normal": [0, 0, 0]}},', /colliders\[3\]: plane.normal/],
    ['{"plane": {}, "node": "shet"}],', /colliders\[4\].node: .*mean "sheet"/],
    '"soft_bodies": [{"node": "sheet",',
    ['"material": "coton",', /soft_bodies\[0\].material: .*did you mean "cotton"/],
    ['"stiffness": 5,', /soft_bodies\[0\].stiffness: .*mean "stretch": \{"stiffness"/],
    ['"bend": 5,', /soft_bodies\[0\].bend: must be an object, with keys such as "stiffness"/],
    ['"stretch": {"maxStrain": 1,', /soft_bodies\[0\].stretch.maxStrain: .*mean "max_strain"/],
    ['"damping": -1},', /soft_bodies\[0\].stretch.damping: must be from 0 to .* s, not -1/],
    ['"drag": {"to": 1, "map": {"uv": "u"}},', /soft_bodies\[0\].drag: cannot have a map/],
    ['"velocity": {"keys": [[0, [1, 1, 1]]]},', /soft_bodies\[0\].velocity: .*not keys/],
    ['"substeps": 2.5,', /soft_bodies\[0\].substeps: must be a whole number/],
    ['"mass": 1, "density": 1,', /soft_bodies\[0\].mass: give "density" or "mass", not both/],
    ['"pin": {"vertices": [0, 1024]}},', /soft_bodies\[0\].pin.vertices\[1\]: .* 0 to 1023/],
    ['{"node": "lost", "solver": "best"},', /soft_bodies\[1\].solver: .*"fast" or "accurate"/],
    ['{"node": "sheet"},', /soft_bodies\[2\].node: the soft body at line 26 already has this node/],
    ['{"node": "a"},', /soft_bodies\[3\].node: the node has no mesh/],
    ["{}]}", /soft_bodies\[4\]: the key "node" is missing/],
  ]);
});

test("past a limit, a scene is refused", (t) => {
  const folder = scratch(t);
  let pin = { uv: "u" };
  for (let i = 0; i < 40; i++) pin = { max: [pin] };
  for (const [scene, expected] of [
    [clothScene({ duration: 1e5 }), /duration: .* frames; the most is 100000/],
    [clothScene({ duration: 1e5, fps: 0.1 }), /duration: .* steps; the most is 1000000/],
    [clothScene({ node: { mesh: { icosphere: { subdivisions: 30 } } } }), /mesh.icosphere: /],
    [clothScene({ body: { pin } }), /maps may be at most 16 deep/],
  ])
    assertMessages(folder.run("check", folder.write("s.json", scene)).stderr, "error", [expected]);
});

test("a control character in a name cannot drive the terminal", (t) => {
  const folder = scratch(t);
  const scene = { nodes: [{ mesh: grid, parent: "\u001b[2J\nwarning: \u009b" }] };
  const { stderr } = folder.run("check", folder.write("s.json", scene));
  assert.match(stderr, /"\\x1B\[2J\\x0Awarning: \\x9B"/);
  assert.deepEqual(messages(stderr, "warning"), []);
});
