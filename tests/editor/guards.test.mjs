// What makes the editor's server safe to leave running, each against the real one.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pexText } from "../cli/effect_files.mjs";
import { hasUnnamedFiles } from "../outputs/jobs.mjs";
import { command, root, scratch } from "../support/supple.mjs";
import {
  cloth,
  material,
  sceneOf,
  showing,
  slowScene,
  texturedPly,
  texturedTriangle,
  triangle,
} from "./fixtures.mjs";
import { startServer } from "./server.mjs";

const image = fs.readFileSync(path.join(root, "examples/models/butterfly.png"));
const needsProc = { skip: process.platform !== "linux" && "it reads /proc" };
const outside = /outside the editor's folder/;

/** The server has "work". What is beside that is not its own, though its name starts the same. */
async function startInside(t, ...more) {
  const files = scratch(t);
  files.write("work/scene.json", cloth());
  files.write("work2/scene.json", cloth());
  files.write("work2/model.obj", triangle);
  files.write("work2/image.png", image);
  fs.symlinkSync("../work2", files.path("work/linked"));
  const server = await startServer(t, files, ["work/scene.json", ...more]);
  const cook = (text) => server.call("cook", "scene.json", { text });
  return { files, server, cook };
}

async function until(isMet) {
  for (let tries = 0; !isMet(); tries++) {
    assert.ok(tries < 4000, `gave up on ${isMet}`);
    await sleep(5);
  }
}

function jobsOf({ child: { pid } }) {
  const listed = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8");
  return listed.split(" ").filter(Boolean).map(Number);
}

/** Resolves once it has told of progress. */
async function startSlowExport(server) {
  const request = server.request("POST", "export?path=scene.json");
  request.end(JSON.stringify({ text: slowScene, output: "out/slow.csv" }));
  const [response] = await once(request, "response");
  response.on("error", () => {});
  assert.match(String((await once(response, "data"))[0]), /"task":"Simulating"/);
  return response;
}

test("it listens on loopback alone", needsProc, async (t) => {
  const { url } = await startServer(t, scratch(t));
  const port = Number(url.port).toString(16).toUpperCase().padStart(4, "0");
  const listening = ["/proc/net/tcp", "/proc/net/tcp6"]
    .flatMap((table) => (fs.existsSync(table) ? fs.readFileSync(table, "utf8").split("\n") : []))
    .map((row) => row.trim().split(/\s+/))
    .filter(([, local, , state]) => local?.endsWith(`:${port}`) && state === "0A");
  assert.deepEqual(
    listening.map((row) => row[1]),
    [`0100007F:${port}`],
  );
});

test("it answers only its own page", async (t) => {
  const files = scratch(t);
  const [server, other] = await Promise.all([startServer(t, files), startServer(t, files)]);
  const { pathname, port, origin } = server.url;
  const body = JSON.stringify({ text: "{}" });
  const save = async (prefix, headers) =>
    (await server.send("POST", `${prefix}save?path=a.json`, { body, headers })).status;

  await t.test("each run has a token of its own, which every path needs", async () => {
    assert.match(pathname, /^\/[0-9a-f]{32}\/$/);
    for (const prefix of [
      "/",
      other.url.pathname,
      `${pathname.slice(0, -2)}/`,
      `${pathname.slice(0, -2)}g/`,
    ]) {
      assert.equal((await server.send("GET", prefix)).status, 403);
      assert.equal(await save(prefix), 403);
    }
  });
  await t.test("another Host is refused", async () => {
    for (const host of [
      `site.invalid:${port}`,
      `localhost.invalid:${port}`,
      "127.0.0.1",
      other.url.host,
    ])
      assert.equal(await save("", { host }), 403, host);
  });
  await t.test("another Origin is refused", async () => {
    for (const from of ["http://site.invalid", "null", other.url.origin, `${origin}0`])
      assert.equal(await save("", { origin: from }), 403, from);
  });
  await t.test("a GET changes nothing, and no preflight is granted", async () => {
    for (const method of ["GET", "OPTIONS", "PUT"])
      assert.equal((await server.send(method, "save?path=a.json")).status, 405);
    assert.deepEqual(files.files(), []);
  });
  await t.test("its own requests pass", async () => {
    assert.equal(
      await save("", { host: `localhost:${port}`, origin: `http://localhost:${port}` }),
      200,
    );
    assert.equal(files.text("a.json"), "{}");
    const { status, headers } = await server.send("GET", "", { headers: { origin } });
    assert.equal(status, 200);
    assert.match(headers["content-security-policy"], /default-src 'none'.*frame-ancestors 'none'/);
    assert.doesNotMatch(headers["content-security-policy"], /'unsafe-|http|\*/);
  });
  await t.test("a body past its cap is refused before it is sent", async () => {
    const asks = [
      ["save", { "content-length": (65 << 20) + 1 }, 413],
      ["upload", { "content-length": (512 << 20) + 1 }, 413],
      ["upload", { "transfer-encoding": "chunked" }, 411],
    ];
    for (const [route, headers, status] of asks) {
      const request = server.request("POST", `${route}?path=b.json`, headers);
      request.flushHeaders();
      assert.equal((await once(request, "response"))[0].statusCode, status);
      request.destroy();
    }
  });
  await t.test("a body that makes no sense gets an error", async () => {
    for (const text of ["", "[", "[]", '{"text": 1}'])
      assert.match(
        (await server.call("cook", "a.json", Buffer.from(text))).error,
        /not what "cook" takes/,
      );
    assert.match((await server.call("open", null)).error, /names no file/);
  });
  await t.test("a port that is taken is an error", () => {
    assert.match(files.run("edit", "--no-open", "--port", port).stderr, /cannot listen on port/);
  });
});

test("the browser is given an address that works once, and not the token", async (t) => {
  const files = scratch(t);
  files.write("browser", '#!/bin/sh\necho "$1" >part && mv part opened\n');
  fs.chmodSync(files.path("browser"), 0o755);
  const server = await startServer(t, files, [], files.path("browser"));
  await until(() => files.files().includes("opened"));
  const { pathname, origin } = new URL(files.text("opened"));
  assert.equal(origin, server.url.origin);
  assert.notEqual(pathname, server.url.pathname);
  assert.equal((await server.send("GET", pathname)).headers.location, server.url.pathname);
  assert.equal((await server.send("GET", pathname)).status, 403);
});

test("it keeps to its folder", async (t) => {
  const { files, server, cook } = await startInside(t);
  const before = fs.readdirSync(files.path("work2"));

  await t.test("the page can name no file outside, by any route", async () => {
    for (const folder of ["../work2", files.path("work2"), "linked", "a/../../work2"]) {
      const answers = await Promise.all([
        server.call("open", `${folder}/scene.json`),
        server.call("open", `${folder}/model.obj`),
        server.call("save", `${folder}/new.json`, { text: "{}" }),
        server.call("upload", `${folder}/deeper/new.png`, image),
        server.call("export", "scene.json", { text: cloth(), output: `${folder}/deeper/new.csv` }),
      ]);
      for (const { error, problems } of answers)
        assert.match(error ?? problems[0].message, outside);
      assert.equal((await server.send("GET", `file?path=${folder}/image.png`)).status, 403);
    }
    for (const name of ["../index.html", "gallery/%2e%2e/../build.mjs", "gallery/../../build.mjs"])
      assert.equal((await server.send("GET", name)).status, 404);
    const { files: listed } = await server.call("list");
    assert.deepEqual(
      listed.map((file) => file.path),
      ["scene.json"],
    );
  });
  await t.test("a link is not written through, even to a file that is not there yet", async () => {
    fs.symlinkSync("../work2/new.json", files.path("work/dangling.json"));
    fs.symlinkSync("../work2/new.json", files.path("work/out.vat.json"));
    assert.match((await server.call("save", "dangling.json", { text: "{}" })).error, outside);
    const request = { text: cloth(), output: "out.vat.png", replaces: true };
    assert.match((await server.call("export", "scene.json", request)).problems[0].message, outside);
    const options = { report: "../work2/new.json" };
    assert.match(
      (await server.call("export", "scene.json", { ...request, options })).error,
      /no option/,
    );
    assert.deepEqual(fs.readdirSync(files.path("work2")), before);
  });
  await t.test("hidden files, other kinds of file and pipes are left alone", async () => {
    files.write("work/.private/keys.json", "{}");
    files.write("work/notes.txt", "words");
    for (const name of [".private/keys.json", "notes.txt"]) {
      assert.equal((await server.send("GET", `file?path=${name}`)).status, 403);
      assert.match((await server.call("upload", name, image)).error, /hidden|not a kind of file/);
    }
    for (const name of ["a\\b.json", "a\r\nb.json"])
      assert.match((await server.call("save", name, { text: "{}" })).error, /no backslash or/);
    execFileSync("mkfifo", [files.path("work/pipe.json")]);
    for (const route of ["open", "save"])
      assert.match((await server.call(route, "pipe.json", { text: "{}" })).error, /not a regular/);
    assert.equal((await server.send("GET", "file?path=pipe.json")).status, 404);
  });
  await t.test("a scene can name no file outside, nor learn if it is there", async () => {
    const namings = (folder) => [
      showing(`${folder}/model.obj`),
      cloth({ pin: { image: `${folder}/image.png` } }),
      sceneOf({ nodes: [{ mesh: { box: {} }, texture: `${folder}/image.png` }] }),
    ];
    for (const text of ["../work2", files.path("work2"), "linked", "../absent"].flatMap(namings)) {
      const { problems, size } = await cook(text);
      assert.equal(size, undefined);
      assert.match(problems[0].message, outside);
    }
    const request = { text: showing("linked/model.obj"), output: "out.glb" };
    assert.match((await server.call("export", "scene.json", request)).problems[0].message, outside);
  });
  await t.test("nor can a model, its materials or an effect", async () => {
    files.write("work/own/image.png", image);
    for (const folder of ["work/own", "work2"]) {
      files.write(`${folder}/paint.mtl`, material(files.path("work/own/image.png")));
      files.write(
        `${folder}/points.bin`,
        new Uint8Array(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer),
      );
    }
    const gltf = (uri) => ({
      asset: { version: "2.0" },
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ uri, byteLength: 36 }],
    });
    for (const [folder, isRead] of [
      ["own", true],
      ["../work2", false],
      ["linked", false],
    ]) {
      files.write("work/a.obj", texturedTriangle(`${folder}/paint.mtl`));
      files.write("work/b.obj", texturedTriangle("b.mtl"));
      files.write("work/b.mtl", material(`${folder}/image.png`));
      files.write("work/c.ply", texturedPly(`${folder}/image.png`));
      files.write("work/d.gltf", gltf(`${folder}/points.bin`));
      files.write(
        "work/e.pex",
        pexText({ textureFileName: `${folder}/image.png`, maxParticles: 9, particleLifespan: 1 }),
      );
      for (const model of ["a.obj", "b.obj", "c.ply"]) {
        const { bytes, problems } = await cook(showing(model));
        assert.equal(bytes.includes(image), isRead, `${model} with ${folder}`);
        assert.equal(outside.test(JSON.stringify(problems)), !isRead, JSON.stringify(problems));
      }
      assert.equal("size" in (await cook(showing("d.gltf"))), isRead);
      const effect = await server.call("open", "e.pex");
      assert.equal(outside.test(JSON.stringify(effect)), !isRead, JSON.stringify(effect));
    }
  });
  await t.test("assimp is not given a file that a model includes", async () => {
    const x3d = (body) => `<X3D version="3.3"><Scene>${body}</Scene></X3D>`;
    const shape = `<Shape><IndexedFaceSet coordIndex="0 1 2 -1"><Coordinate point="0 0 0 1 0 0 0 7.125 0"/></IndexedFaceSet></Shape>`;
    const included = files.path(files.write("elsewhere/part.x3d", x3d(shape)));
    files.write("work/plain.x3d", x3d(shape));
    files.write(
      "work/whole.x3d",
      x3d(`${shape.replace("7.125", "1")}<Inline url='"${included}"'/>`),
    );
    const mark = Buffer.from(Float32Array.of(7.125).buffer);
    assert.ok((await cook(showing("plain.x3d"))).bytes.includes(mark));
    assert.ok(!(await cook(showing("whole.x3d"))).bytes.includes(mark));
  });
});

test("a file that the command line names may be read, and no more", async (t) => {
  const { server, cook } = await startInside(t, "work2/model.obj");
  assert.deepEqual((await cook(showing("../work2/model.obj"))).problems, []);
  assert.match((await server.call("open", "linked/scene.json")).error, outside);
  assert.match((await server.call("upload", "linked/model.obj", image)).error, outside);
});

test("it loses no file", async (t) => {
  const { files, server } = await startInside(t);
  const save = (text, stamp) => server.call("save", "scene.json", { text, stamp });

  await t.test("a save replaces the file whole, and keeps its permissions", async () => {
    fs.chmodSync(files.path("work/scene.json"), 0o640);
    const reader = fs.openSync(files.path("work/scene.json"));
    await save('{"fps": 1}', (await server.call("open", "scene.json")).stamp);
    assert.equal(fs.readFileSync(reader, "utf8"), cloth());
    fs.closeSync(reader);
    assert.equal(files.text("work/scene.json"), '{"fps": 1}');
    assert.equal(fs.statSync(files.path("work/scene.json")).mode & 0o777, 0o640);
    assert.deepEqual(fs.readdirSync(files.path("work")), ["linked", "scene.json"]);
  });
  await t.test("a change on disk is a conflict, even at the same size and time", async () => {
    const { stamp } = await server.call("open", "scene.json");
    const { atime, mtime } = fs.statSync(files.path("work/scene.json"));
    files.write("work/scene.json", '{"fps": 2}');
    fs.utimesSync(files.path("work/scene.json"), atime, mtime);
    const { conflict } = await save("{}", stamp);
    assert.equal((await save("{}", null)).conflict, conflict);
    assert.equal(files.text("work/scene.json"), '{"fps": 2}');
    const rivals = await Promise.all([3, 4, 5].map((fps) => save(`{"fps": ${fps}}`, conflict)));
    const winners = [3, 4, 5].filter((_, i) => !rivals[i].conflict);
    assert.deepEqual(winners, [files.json("work/scene.json").fps]);
  });
  await t.test("an upload replaces nothing, and a scene is saved over no model", async () => {
    assert.ok(!(await server.call("upload", "paint.png", image)).conflict);
    assert.ok(!(await server.call("upload", "paint.png", image)).conflict);
    assert.ok((await server.call("upload", "paint.png", image.subarray(1))).conflict);
    assert.match((await server.call("save", "paint.png", { text: "{}" })).error, /ends in .json/);
    assert.deepEqual(files.bytes("work/paint.png"), image);
  });
  await t.test("an export replaces a file only when told to", async () => {
    files.write("work/out.csv", "old");
    const request = { text: cloth(), output: "out.csv" };
    assert.ok((await server.call("export", "scene.json", request)).conflict);
    assert.equal(files.text("work/out.csv"), "old");
    await server.call("export", "scene.json", { ...request, replaces: true });
    assert.match(files.text("work/out.csv"), /^frame,/);
  });
  await t.test("a folder that cannot be made is named, with the cause", async () => {
    const output = "scene.json/exports/out.csv";
    for (const { error } of [
      await server.call("export", "scene.json", { text: cloth(), output }),
      await server.call("upload", output, image),
    ])
      assert.equal(error, "scene.json/exports: cannot make that folder: Not a directory");
  });
  await t.test("an export never replaces an input", async () => {
    files.write("work/a.obj", texturedTriangle("a.mtl"));
    files.write("work/a.mtl", material("paint.png"));
    files.write("work/b.ply", texturedPly("paint.png"));
    files.write("work/own.vat.json", cloth());
    const asks = [
      ["scene.json", showing("a.obj"), "paint.png"],
      ["scene.json", showing("b.ply"), "paint.png"],
      ["own.vat.json", cloth(), "own.vat.png"],
    ];
    for (const [scene, text, output] of asks) {
      const { problems } = await server.call("export", scene, { text, output, replaces: true });
      assert.match(problems.at(-1).message, /reads that file, and would overwrite it/);
    }
    assert.deepEqual(files.bytes("work/paint.png"), image);
    assert.equal(files.text("work/own.vat.json"), cloth());
  });
});

test("no job takes it down, or outlives its request", needsProc, async (t) => {
  const { files, server, cook } = await startInside(t);
  const leftovers = () => fs.readdirSync(files.path("work/out"));

  await t.test("it answers while a job hangs, and cancelling ends that and its files", async () => {
    const response = await startSlowExport(server);
    process.kill(jobsOf(server)[0], "SIGSTOP");
    assert.ok((await cook(cloth())).size > 0);
    response.destroy();
    await until(() => jobsOf(server).length === 0);
    assert.deepEqual(leftovers(), []);
  });
  await t.test("a job that is killed ends only its own response, and leaves no file", async () => {
    const response = await startSlowExport(server);
    process.kill(jobsOf(server)[0], "SIGKILL");
    await once(response, "end");
    assert.ok((await cook(cloth())).size > 0);
    if (hasUnnamedFiles) assert.deepEqual(leftovers(), []);
    fs.rmSync(files.path("work/out"), { recursive: true });
  });
  await t.test("Ctrl-C ends its jobs too", async () => {
    await startSlowExport(server);
    const [job] = jobsOf(server);
    process.kill(job, "SIGSTOP");
    server.stop();
    await once(server.child, "exit");
    assert.ok(!fs.existsSync(`/proc/${job}`));
    assert.deepEqual(leftovers(), []);
  });
});

test("it runs 16 calls at once, and refuses more", needsProc, async (t) => {
  const { files, server } = await startInside(t);
  const writer = spawn("flock", [files.path("work"), "cat"]); // saves wait for this lock
  t.after(() => writer.stdin.end());
  writer.stdin.write("locked");
  await once(writer.stdout, "data");
  const body = JSON.stringify({ text: "{}" });
  const abandoned = server.request("POST", "save?path=abandoned.json").on("error", () => {});
  abandoned.end(body);
  const names = Array.from({ length: 15 }, (_, i) => `${i}.json`);
  const saves = names.map((name) => server.call("save", name, { text: "{}" }));
  await until(() => jobsOf(server).length === 16);

  const refused = await server.send("POST", "save?path=refused.json", { body });
  assert.deepEqual([refused.status, refused.text], [503, "the server is too busy"]);
  assert.equal((await server.send("GET", "")).status, 200);
  abandoned.destroy();
  await until(() => jobsOf(server).length === 15);
  assert.equal((await server.call("start")).file, "scene.json");
  writer.stdin.end();
  await Promise.all(saves);
  assert.deepEqual(fs.readdirSync(files.path("work")), [...names, "linked", "scene.json"].sort());
});

test("a write that runs out of room leaves the folder as it was", needsProc, async (t) => {
  const { files, server } = await startInside(t);
  const { stamp } = await server.call("open", "scene.json");
  execFileSync("prlimit", [`--pid=${server.child.pid}`, "--fsize=100"]);
  const saved = await server.call("save", "scene.json", { text: cloth({ drag: 1 }), stamp });
  assert.match(saved.error, /^scene.json: cannot write it/);
  assert.equal(saved.stamp, undefined);
  assert.match((await server.call("upload", "a.png", image)).error, /^a.png: cannot write it/);
  const exported = await server.call("export", "scene.json", { text: cloth(), output: "a.sup" });
  assert.match(exported.problems[0].message, /^a.sup: cannot write it/);
  assert.equal(files.text("work/scene.json"), cloth());
  assert.deepEqual(fs.readdirSync(files.path("work")), ["linked", "scene.json"]);
});

test("its page is sought where it is installed, and is missed clearly", async (t) => {
  const files = scratch(t);
  const installed = files.path(files.write("bin/supple", fs.readFileSync(command)));
  fs.chmodSync(installed, 0o755);
  const run = () => spawnSync(installed, ["edit", "--no-open", "absent.glb"], { encoding: "utf8" });
  assert.match(run().stderr, /page has not been built.*make editor/);
  files.write("share/supple/editor/index.html", "");
  assert.match(run().stderr, /absent.glb: there is no such file/);
});
