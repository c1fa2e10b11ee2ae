// Files as Windows, macOS and other programs save them, and the user's locale.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import test from "node:test";
import { assertNear, command, scratch } from "../support/supple.mjs";
import { plistText } from "./effect_files.mjs";
import { armGltf, assertMessages, glbJson, greyPng } from "./fixtures.mjs";
import * as samples from "./saved_samples.mjs";

const { CORNERS, dae, fbx, gltf, pex, plist, x3d } = samples;
const IMAGE = Buffer.from(greyPng([[0, 255, 128]], 8));
const nfd = (text) => text.normalize("NFD");
const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");

function studio(t) {
  const folder = scratch(t);
  folder.write(nfd("Mes Matières/Été.png"), IMAGE);
  folder.write("data.bin", samples.gltfBuffer);
  return folder;
}

/** Writes the triangle in each format that has textures, and returns the names. */
function writeModels(folder, texture, save = (text) => text) {
  folder.write("Cloth.MTL", save(samples.mtl(texture)));
  return [
    folder.write("Voilé 1.OBJ", save(samples.obj(".\\cloth.mtl"))),
    ...Object.entries({ gltf, x3d, dae, fbx }).map(([format, textOf]) =>
      folder.write(`Voilé 1.${format.toUpperCase()}`, save(textOf(texture))),
    ),
  ];
}

/** A scene with a body for each model file, named by its index. */
const sceneOf = (files, part) => ({
  duration: 0,
  nodes: files.map((file, i) => ({ name: `${i}`, mesh: { file, name: part } })),
  soft_bodies: files.map((_, i) => ({ node: `${i}` })),
});

function assertTriangles(frames, count) {
  assertNear(Object.values(frames[0].objects), Array(count).fill(CORNERS), 1e-6);
}

test("every format is read, and finds its texture, however it was saved", (t) => {
  const folder = studio(t);
  for (const [texture, save] of [
    [".\\MES MATIÈRES\\été.PNG", utf16],
    ["C:\\Users\\Zoé\\Mes Matières\\Été.png", (text) => utf16(text).swap16()],
    ["Mes Matières/Été.png", (text) => Buffer.from(text.replaceAll("\n", "\r"), "latin1")],
    ["file:///D:/Mes%20Mati%C3%A8res/%C3%89t%C3%A9.png", (text) => nfd(`\ufeff${text.trim()}`)],
  ]) {
    const models = writeModels(folder, texture, save).map((name) => name.toLowerCase());
    const scene = folder.write("s.JSON", save(JSON.stringify(sceneOf(models, "Voilé"), null, 1)));
    const { frames, stderr } = folder.bake(scene, "-o", "out.glb");
    assertMessages(stderr, "warning", []);
    assertTriangles(frames, models.length);
    const { materials } = glbJson(folder.bytes("out.glb"));
    const textured = materials.filter((each) => each.pbrMetallicRoughness.baseColorTexture);
    assert.equal(textured.length, models.length);
    for (const [format, textOf] of Object.entries({ plist, pex })) {
      const file = folder.write(`e.${format.toUpperCase()}`, save(textOf(texture)));
      const info = JSON.parse(folder.ok("info", file, "--json").stdout);
      assert.deepEqual([...info.life, ...info.texture], [1.5, 1.5, 3, 1]);
    }
  }
});

test("a missing or doubtful texture or library is named, and the bake goes on", (t) => {
  const folder = studio(t);
  folder.write("Skin.png", IMAGE);
  folder.write("SKIN.png", IMAGE);
  for (const [texture, warning] of [
    ["lost.png", /lost.png: cannot read it.*left out/],
    ["skin.png", /skin.png: could mean "SKIN.png" or "Skin.png".*left out/],
  ]) {
    const models = writeModels(folder, texture);
    const { frames, stderr } = folder.bake(sceneOf(models));
    assertMessages(stderr, "warning", Array(models.length).fill(warning));
    assertTriangles(frames, models.length);
  }
  folder.write("cloth.mtl", "");
  const models = ["lost.mtl", "CLOTH.mtl"].map((name, i) =>
    folder.write(i ? "cloth.obj" : "a.obj", samples.obj(name)),
  );
  assertMessages(folder.bake(sceneOf(models)).stderr, "warning", [
    /lost.mtl: cannot read it.*plain grey/,
    /CLOTH.mtl: could mean "Cloth.MTL" or "cloth.mtl"/,
  ]);
});

test("what other exporters write is read", (t) => {
  const folder = studio(t);
  folder.write("tex/a - b.png", IMAGE);
  folder.write("unnamed.mtl", samples.mtl("a - b.png -bm 0.5"));
  folder.write("cloth.mtl", samples.mtl("a - b.png # colour"));
  const shiftJis = samples.obj().replace("f 1", "g \x95\\\nf 1"); // one character, of two bytes
  const models = [
    folder.write("unnamed.obj", samples.obj("")),
    folder.write("shift_jis.obj", Buffer.from(shiftJis, "latin1")),
    folder.write("unended.ply", samples.ply.trim()),
    folder.write("spaced.ply", samples.ply.replaceAll("\n", "\n\n")),
    folder.write("capitals.stl", samples.stl.toUpperCase()),
    folder.write("commas.dae", dae("a - b.png", "0 0,5 0 1,25 0,5 0 1,25 0,5 1,5")),
  ];
  const { frames, stderr } = folder.bake(sceneOf(models), "-o", "out.glb");
  assertMessages(stderr, "warning", []);
  assertTriangles(frames, models.length);
  assert.equal(glbJson(folder.bytes("out.glb")).textures.length, 3);
  for (const points of ["0 0 0,2 0 0,2 0 3", "0,0,0 2,0,0 2,0,3", "0,0, 0,2, 0,0, 2,0, 3"]) {
    const file = folder.write("whole.x3d", x3d("a - b.png", points));
    assert.deepEqual(JSON.parse(folder.ok("info", file, "--json").stdout).max, [2, 0, 3]);
  }
});

test("a scene's path from another machine is sought near it, with a warning", (t) => {
  const folder = studio(t);
  folder.write("Models/a.stl", samples.stl);
  const { frames, stderr } = folder.bake(sceneOf(["C:\\Job\\models\\A.stl"]));
  assertTriangles(frames, 1);
  assertMessages(stderr, "warning", [/mesh.file: C:.*A.stl cannot be read here, so Models.a.stl/]);
  assert.equal(
    folder.run("check", folder.write("s.json", sceneOf(["job/Models/a.stl"]))).status,
    1,
  );
  assert.match(folder.ok("info", "MODELS\\A.STL").stdout, /Models\/a.stl/);
});

test("names match whichever way their accents are stored, and keep their own", (t) => {
  const folder = scratch(t);
  const accented = JSON.stringify(armGltf()).replace(/"(arm|hand|sleeve|lift)"/g, '"$1é"');
  const scene = JSON.stringify({
    duration: 0.25,
    nodes: [
      { name: "a", model: "a.gltf", clips: [{ clip: "lifté", file: "clip.gltf" }] },
      { name: "handé", position: [1, 0, 0] },
    ],
    soft_bodies: [{ node: "sleeveé", pin: { joint: "handé" } }],
    connectors: [{ body: "sleeveé", vertices: { vertices: [0] }, to: "armé" }],
    chains: [{ name: "c", roots: ["h*é"] }],
    camera: { follow: "sleeveé" },
  });
  const hashes = [
    [String, String],
    [nfd, String],
    [String, nfd],
  ].map(([ofModel, ofScene]) => {
    folder.write("a.gltf", ofModel(accented));
    folder.write("clip.gltf", ofScene(accented));
    const { report } = folder.bake(folder.write("s.json", ofScene(scene)), "-o", "out.glb");
    assert.ok(glbJson(folder.bytes("out.glb")).nodes.some(({ name }) => name === ofModel("armé")));
    folder.ok("bake", "s.json", "--object", nfd("sleeveé"), "-o", "out.pc2");
    return report.hash;
  });
  assert.equal(new Set(hashes).size, 1);
});

test("a decimal comma gets its place, its value and the fix", (t) => {
  const folder = studio(t);
  const commas = (text) => text.replace(/\b(0|1|50)\.(5|25)/g, "$1,$2");
  const again = "has a decimal comma; export it again with decimal points";
  for (const [name, text, expected] of [
    ["a.obj", commas(samples.obj()), `a.obj:3: "0,5" ${again}`],
    ["a.x3d", commas(x3d("")), `a.x3d:4: point: "0,5" ${again}`],
    ["a.x3d", x3d("", "0 0 0 1,5 0 0 1,5 0 1,5 0 0 1"), `a.x3d:4: point: "1,5" ${again}`],
    ["a.pex", commas(pex("")), `a.pex:4: particleLifespan: "1,5" ${again}`],
    ["a.gltf", commas(gltf("")), '"0,5" has a decimal comma; write 0.5'],
    ["a.json", '{\n"duration": 12,5}', 'a.json:2: not valid JSON: "12,5" has a decimal comma'],
    ["a.json", '{"gravity": [0, -9,08, 0]}', '"-9,08" has a decimal comma; write -9.08'],
    ["a.json", '{"duration": "1,5"}', "write 1.5, without quotes"],
  ]) {
    const { status, stderr } = folder.run("check", folder.write(name, text));
    assert.ok(status === 1 && stderr.includes(expected), stderr);
  }
  const flag = folder.run("bake", "a.json", "--duration", "1,5", "-o", "a.csv");
  assert.equal(flag.status, 2);
  assert.match(flag.stderr, /--duration: "1,5" has a decimal comma; write 1.5/);

  folder.write("cloth.mtl", samples.mtl("-s 1,5 1 1 a.png"));
  const lists = ["[0, 22,5, 0]", "[0,22,5]", "[0, 22, 5]", "[0,1, 0.5]"];
  const nodes = lists.map((list) => `{"mesh": "a.obj", "rotation": ${list}}`);
  folder.write("a.obj", samples.obj());
  const { stderr } = folder.ok("check", folder.write("a.json", `{"nodes": [\n${nodes}]}`));
  assertMessages(stderr, "warning", [
    /^a.json:2: nodes\[0\].rotation: "22,5" is read as two numbers; write 22.5 if/,
    /^cloth.mtl:3: "1,5" has a decimal comma/,
  ]);
});

test("a binary .plist plays as its XML does", (t) => {
  const folder = studio(t);
  const convert = `import plistlib, sys
for name in sys.argv[1:]:
    fields = {**plistlib.load(open(name, "rb")), "editor": {"speed": [1]}}
    plistlib.dump(fields, open("binary " + name, "wb"), fmt=plistlib.FMT_BINARY)`;
  const fields = { ...samples.effectFields("Mes Matières/Été.png"), rotationIsDir: true };
  const withIntegers = (text) => text.replace(/<real>(-?\d+)<\/real>/g, "<integer>$1</integer>");
  const embedded = plistText({ ...fields, textureFileName: "", textureImageData: "@" });
  const names = [
    folder.write("named.plist", withIntegers(plistText({ ...fields, maxParticles: 300 }))),
    folder.write(
      "embedded.plist",
      embedded.replace("<string>@</string>", `<data>${IMAGE.toString("base64")}</data>`),
    ),
    folder.write("comma.plist", plistText({ ...fields, speed: "1,5" })),
  ];
  execFileSync("python3", ["-c", convert, ...names], { cwd: folder.folder });
  for (const name of names.slice(0, 2)) {
    const [xml, binary] = [name, `binary ${name}`].map((file) => {
      assertMessages(folder.ok("bake", file, "--save-scene", "s.json").stderr, "warning", []);
      const [emitter] = folder.json("s.json").emitters;
      return { ...emitter, name, sprite: folder.bytes(emitter.render.texture) };
    });
    assert.deepEqual(binary, xml);
  }
  assert.match(
    folder.run("info", "binary comma.plist").stderr,
    /plist: speed: "1,5" has a decimal/,
  );
  const cut = folder.write("cut.plist", folder.bytes("binary named.plist").subarray(0, -9));
  assert.match(folder.run("info", cut).stderr, /cut.plist: .*damaged or cut short/);
});

test("the locale changes no output and no message", (t) => {
  const folder = studio(t);
  const locales = { comma: ["de_DE", "ISO-8859-1"], dotless: ["tr_TR", "ISO-8859-9"] };
  for (const [name, [source, charset]] of Object.entries(locales))
    execFileSync("localedef", ["-i", source, "-f", charset, folder.path(name)]);
  folder.write("SKIN.TIFF", IMAGE);
  const models = [...writeModels(folder, "skin.tiff"), folder.write("a.ply", samples.ply)];
  const emitters = [{ name: "e", file: folder.write("E.PLIST", plist("skin.tiff")) }];
  folder.write("s.json", { ...sceneOf(models), emitters });
  folder.write("bad.json", { camera: { fov: 1700.5 }, model: "lost.obj" });

  // glibc's newlocale() leaks its copy of LOCPATH, and a library calls that as it loads.
  const suppressions = folder.path(folder.write("leaks", "leak:__argz_add_sep\n"));
  const LSAN_OPTIONS = `suppressions=${suppressions}:print_suppressions=0`;

  const [plain, ...others] = ["C", ...Object.keys(locales)].map((LC_ALL) => {
    const env = { ...process.env, LC_ALL, LOCPATH: folder.folder, LSAN_OPTIONS };
    const options = { cwd: folder.folder, env, encoding: "utf8" };
    const point = execFileSync("locale", ["decimal_point"], options);
    assert.equal(point.trim(), LC_ALL === "C" ? "." : ",");
    const run = (line) => spawnSync(command, line.split(" "), options);
    const statuses = [
      run("bake s.json --duration 0.1 --fps 29.97 -o o.csv -o o.glb"),
      run("bake e.plist --duration 0.5 --save-scene o.json"),
    ].map(({ status }) => status);
    assert.deepEqual(statuses, [0, 0]);
    const outputs = ["o.csv", "o.glb", "o.json"].map((name) => folder.bytes(name));
    return [run("check bad.json").stderr, run("info a.ply").stdout, ...outputs];
  });
  assert.match(plain[0], /not 1700\.5/);
  assert.deepEqual(others, [plain, plain]);
});
