// What the editor's server answers, against what the command does with the same files.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { assertNear, asset, needsAssets, root, scratch } from "../support/supple.mjs";
import { cloth, material, sceneOf, showing, texturedTriangle, triangle } from "./fixtures.mjs";
import { startServer } from "./server.mjs";
import { importSources } from "./sources.mjs";

const exampleFile = (name) => fs.readFileSync(path.join(root, "examples", name));

test("the server's calls", async (t) => {
  const files = scratch(t);
  const image = exampleFile("models/butterfly.png");
  files.write("models/traveller.glb", exampleFile("models/traveller.glb"));
  files.write("models/paint.png", image);
  files.write("package.json", { name: "no scene" });
  const server = await startServer(t, files, ["new.json"]);
  const cook = (text, held) => server.call("cook", "new.json", { text, held });

  await t.test("a scene need not exist yet", async () => {
    const { folder, file, exists } = await server.call("start");
    assert.deepEqual(
      [folder, file, exists],
      [`${fs.realpathSync(files.folder)}/`, "new.json", false],
    );
  });
  await t.test("the list has scenes, models and images, and no other JSON", async () => {
    files.write("cloth.json", `// by hand\n${cloth()}`);
    const listed = (await server.call("list")).files.map((file) => `${file.kind} ${file.path}`);
    assert.deepEqual(listed.sort(), [
      "image models/paint.png",
      "model models/traveller.glb",
      "scene cloth.json",
    ]);
    assert.equal((await server.call("open", "cloth.json")).text, files.text("cloth.json"));
  });
  await t.test("a scene keeps its line ends", async () => {
    const windows = `// é\n${cloth()}`.replaceAll("\n", "\r\n");
    for (const text of [windows, `\ufeff${windows}`, `// pasted\n\n${windows}\n`]) {
      assert.equal((await server.call("open", files.write("windows.json", text))).text, text);
      assert.deepEqual((await cook(text)).problems, []);
    }
  });
  await t.test('a scene keeps its "$schema" through an edit and a save', async () => {
    const { createDocument } = await importSources("document/document");
    const document = createDocument(cloth({}, { $schema: "./scene.schema.json" }));
    document.edit("test", [{ path: ["fps"], value: 24 }]);
    const text = document.text.value;
    assert.deepEqual((await cook(text)).problems, []);
    await server.call("save", "hinted.json", { text });
    const { $schema, fps } = files.json("hinted.json");
    assert.deepEqual([$schema, fps], ["./scene.schema.json", 24]);
    fs.rmSync(files.path("hinted.json"));
  });
  await t.test("a scene in another encoding opens as UTF-8", async () => {
    const text = `// é\n${cloth()}`;
    const windows = `\ufeff${text.replaceAll("\n", "\r\n")}`;
    for (const [bytes, expected] of [
      [Buffer.from(text, "latin1"), text],
      [Buffer.from(windows, "utf16le"), windows],
      [Buffer.from(windows, "utf16le").swap16(), windows],
    ]) {
      const opened = await server.call("open", files.write("windows.json", bytes));
      assert.equal(opened.text, expected);
      await server.call("save", "windows.json", { text: opened.text, stamp: opened.stamp });
      assert.equal(files.text("windows.json"), expected);
    }
  });
  await t.test("a scene from Windows finds its files, and its paths stay as written", async () => {
    files.write("Modèles/Été.obj".normalize("NFD"), "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
    const text = JSON.stringify({ nodes: [{ name: "é", mesh: "MODÈLES\\été.OBJ" }] });
    assert.equal((await server.call("open", files.write("windows.json", text))).text, text);
    const { problems, size } = await cook(text);
    assert.deepEqual(problems, []);
    assert.ok(size > 0);
  });
  await t.test("a file that cannot be opened says why", async () => {
    const causes = { "a.json": /a.json:1: not valid JSON/, "a.glb": /^a.glb:/, "a.png": /neither/ };
    for (const [name, cause] of Object.entries(causes))
      assert.match((await server.call("open", files.write(name, "{ oops"))).error, cause);
  });
  await t.test(
    "cooking gives the bytes of `supple cook`, and where each thing came from",
    async () => {
      const text = cloth(
        {},
        {
          nodes: [...JSON.parse(cloth()).nodes, { name: "hero", model: "models/traveller.glb" }],
          colliders: [{ plane: {} }, { node: "hero", fit: {} }],
          emitters: [{ name: "dust" }],
        },
      );
      const { bytes, size, nodes, objects } = await cook(text);
      files.ok("cook", files.write("texture.json", text), "-o", "texture.sup");
      assert.ok(bytes.subarray(0, size).equals(files.bytes("texture.sup")));
      assert.deepEqual(
        [...new Set(objects.map(String))],
        ["soft_bodies,0", "emitters,0", "colliders,0", "colliders,1"],
      );
      assert.ok(objects.length > 5);
      const info = JSON.parse(files.ok("info", "models/traveller.glb", "--json").stdout);
      const hero = nodes.findIndex(({ reference }) => reference === "hero");
      assert.equal(nodes[hero].entry, 1);
      assert.deepEqual(
        nodes[hero].clips,
        info.clips.map(({ name }) => name),
      );
      assert.equal(nodes.filter(({ owner }) => owner === hero).length, info.nodes.length);
      assert.ok(nodes.some(({ is_joint }) => is_joint) && !nodes[hero].is_joint);
    },
  );
  await t.test("capsules that it remembers are those that the command fits anew", async () => {
    const fitted = (fit, node) =>
      sceneOf({
        nodes: [{ name: "a", model: "models/jelly.glb" }, ...node],
        colliders: [{ node: "a", fit }],
      });
    files.write("models/jelly.glb", exampleFile("models/jelly.glb"));
    const added = { parent: "a", mesh: { box: { size: 3 } } };
    const texts = [fitted({}, []), fitted({ scale: 2 }, []), fitted({}, [added]), fitted({}, [])];
    for (const text of texts) {
      files.ok("cook", files.write("texture.json", text), "-o", "texture.sup");
      assert.ok((await cook(text)).bytes.equals(files.bytes("texture.sup")), text);
    }
  });
  await t.test("a texture is sent until the page holds it", async () => {
    files.write("a.obj", texturedTriangle(files.write("a.mtl", material("models/paint.png"))));
    const first = await cook(showing("a.obj"));
    assert.ok(first.bytes.subarray(first.size).equals(image));
    const again = await cook(showing("a.obj"), { [first.textures[0].stamp]: true });
    assert.deepEqual(again.textures, [{ ...first.textures[0], size: 0 }]);
    assert.equal(again.bytes.length, again.size);
  });
  await t.test("a problem has the path and line of the value at fault", async () => {
    const text = cloth({ bend: { stiffness: -1 }, "a.b: c": 1 }, { gravity: [0, "down", 0] });
    const { problems, size } = await cook(text);
    assert.equal(size, undefined);
    const found = problems.map(({ path, line, message }) => [
      path,
      text.split("\n")[line - 1].trim(),
      message.split(/[ ;]/, 2).join(" "),
    ]);
    assert.deepEqual(found, [
      [["gravity", 1], '"down",', "must be"],
      [["soft_bodies", 0, "a.b: c"], '"a.b: c": 1', "unknown key"],
      [["soft_bodies", 0, "bend", "stiffness"], '"stiffness": -1', "must be"],
    ]);
  });
  await t.test("a map is weighed at each of the file's vertices", async () => {
    const weigh = (text, ...map) => server.call("weigh", "new.json", { text, map });
    const row = [0, 1, 2, 3, 4];
    const pin = { vertices: row };
    const mapped = (map) => cloth({ pin, bend: { stiffness: { from: 0, to: 1, map } } });
    const at = ["soft_bodies", 0, "bend", "stiffness", "map"];
    const grid = (weight) => row.flatMap((y) => row.map((x) => weight(x / 4, y / 4)));
    const across = { gradient: { from: [-0.5, 0, 0], to: [0.5, 0, 0] }, invert: true };
    const depth = {
      depth: [
        [0, 1],
        [0.5, 0.2],
      ],
    };
    const { values } = await weigh(mapped({ multiply: [across, depth] }), ...at);
    assertNear(
      values,
      grid((x, y) => (1 - x) * Math.max(0.2, 1 - 1.6 * y)),
      1e-6,
    );
    assert.deepEqual(
      (await weigh(mapped(depth), "soft_bodies", 0, "pin")).values,
      grid((_, y) => +(y === 0)),
    );
    assert.match((await weigh(cloth(), "soft_bodies", 0, "pin")).error, /no map there/);

    const nodes = [{ name: "a", mesh: files.write("b.obj", triangle), position: [5, 0, 0] }];
    const jiggles = [
      {
        node: "a",
        pivot: [-1, 0, 0],
        mask: {
          depth: [
            [0, 0],
            [1, 1],
          ],
        },
      },
    ];
    const fromPivot = await weigh(sceneOf({ nodes, jiggles }), "jiggles", 0, "mask");
    assertNear(fromPivot.values, [0.5, 1, Math.SQRT1_2], 1e-6);
  });
  await t.test(
    "an export is the command's file, with its options, and can be downloaded",
    async () => {
      const options = { fps: "20", duration: "0.5" };
      const answer = await server.call("export", "new.json", {
        text: cloth(),
        output: "exports/a b.csv",
        options,
      });
      files.ok("bake", "cloth.json", "--fps", 20, "--duration", 0.5, "-o", "wanted.csv");
      assert.deepEqual(answer.files, [
        { path: "exports/a b.csv", size: files.bytes("wanted.csv").length },
      ]);
      assert.equal(
        (await server.send("GET", "file?path=exports/a%20b.csv")).text,
        files.text("wanted.csv"),
      );
      assert.ok(answer.progress.some(({ task, percent }) => task === "Simulating" && percent > 50));
    },
  );
  await t.test("a model in centimetres stands on the floor in metres", async () => {
    files.write("models/tall.obj", "o body\nv 100 -20 0\nv 140 -20 0\nv 120 160 0\nf 1 2 3\n");
    const { text } = await server.call("open", "models/tall.obj", { scene: "new.json" });
    const node = { name: "tall", model: "models/tall.obj", position: [-1.2, 0.2, 0], scale: 0.01 };
    assert.deepEqual(JSON.parse(text).nodes, [node]);
    assert.deepEqual((await cook(text)).problems, []);
  });
  await t.test("a real model plays its clip or its spring bones", needsAssets, async () => {
    const open = async (name) => {
      const { text } = await server.call(
        "open",
        files.write(path.basename(name), fs.readFileSync(asset(name))),
      );
      return { ...(await cook(text)), scene: JSON.parse(text) };
    };
    const fox = await open("gltf/Fox.glb");
    assert.deepEqual([fox.scene.nodes[0].clip, fox.scene.nodes[0].scale], ["Survey", 0.01]);
    assert.deepEqual(fox.objects, [["colliders", 0]]);
    const avatar = await open("vrm/springbone_collider_capsule_x0p02_r0p05.vrm");
    assert.deepEqual(avatar.objects[0], ["chains", 0]);
    assert.ok(avatar.nodes[0].has_spring_bones);
  });
});

test("each example of the gallery comes with its thumbnail and its models", async (t) => {
  const server = await startServer(t, scratch(t));
  const get = (name) => server.send("GET", `gallery/${name}`);
  const examples = JSON.parse(fs.readFileSync(path.join(root, "web/editor/gallery/examples.json")));
  for (const { name } of examples) {
    assert.equal((await get(`${name}.webp`)).headers["content-type"], "image/webp");
    const { text } = await get(`${name}.json`);
    assert.equal(text, String(exampleFile(`${name}.json`)));
    for (const [, model] of text.matchAll(/"([^"]+\.(?:glb|obj|png))"/g))
      assert.ok((await get(model)).bytes.equals(exampleFile(model)), model);
  }
});
