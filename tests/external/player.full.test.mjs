// examples/player, in an X server of its own with Mesa's software OpenGL.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { greyPng } from "../cli/fixtures.mjs";
import { readPng } from "../support/png.mjs";
import { command, root, scratch } from "../support/supple.mjs";

const player = path.join(path.dirname(command), "supple-player");
const skip =
  (!fs.existsSync(player) && "SDL2 is absent") ||
  (spawnSync("Xvfb", ["-help"]).error && "Xvfb is absent");
const SIDE = 200;
let server;
let env;

async function startServer() {
  const args = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "640x480x24"];
  server = spawn("Xvfb", args, { stdio: ["ignore", "pipe", "ignore"] });
  const [display] = await once(server.stdout, "data", { signal: AbortSignal.timeout(60_000) });
  // Nothing of the desktop that the tests may run on is used.
  env = {
    DISPLAY: `:${Number(display)}`,
    SDL_VIDEODRIVER: "x11",
    LIBGL_ALWAYS_SOFTWARE: "1",
    MESA_SHADER_CACHE_DISABLE: "true",
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    DBUS_SYSTEM_BUS_ADDRESS: "disabled:",
  };
}

function run(folder, ...args) {
  const all = ["--width", SIDE, "--height", SIDE, ...args].map(String);
  return spawnSync(player, all, { cwd: folder.folder, env, encoding: "utf8", timeout: 300_000 });
}

/** Plays scene.sup, and gives what it prints and the pixels of its last picture. */
function play(folder, frames, ...args) {
  const result = run(
    folder,
    "scene.sup",
    "--frames",
    frames,
    "--hash",
    "--screenshot",
    "a.png",
    ...args,
  );
  assert.equal(result.status, 0, result.stderr);
  assert.equal(result.stderr, "");
  return { said: result.stdout.trim(), pixels: readPng(folder.bytes("a.png")).pixels };
}

function cook(t, scene) {
  const folder = scratch(t);
  const file = typeof scene === "string" ? scene : folder.write("scene.json", scene);
  folder.ok("cook", file, "-o", "scene.sup");
  return folder;
}

// From here the picture spans -2 to 2 m each way, at z = 0.
const CAMERA = { position: [0, 0, 20], target: [0, 0, 0], fov: (360 / Math.PI) * Math.atan(0.1) };

/** The bounds and area, in metres, of the pixels in which just those channels are strong. */
function patch(pixels, channels) {
  const isOwn = (pixel) => {
    const [own, rest] = [1, 0].map((on) => pixel.filter((_, k) => channels[k] === on));
    return Math.min(...own) > 60 + Math.max(...rest);
  };
  const at = pixels.flatMap((pixel, i) => (isOwn(pixel) ? [i] : []));
  const xs = at.map((i) => (((i % SIDE) + 0.5) * 4) / SIDE - 2);
  const ys = at.map((i) => 2 - ((Math.floor(i / SIDE) + 0.5) * 4) / SIDE);
  const bounds = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  return { bounds, area: at.length * (4 / SIDE) ** 2 };
}

function assertBounds(pixels, channels, expected) {
  const { bounds } = patch(pixels, channels);
  const isNear = bounds.every((value, k) => Math.abs(value - expected[k]) < 0.07);
  assert.ok(isNear, `colour ${channels} spans ${bounds}, not ${expected}`);
}

const everything = path.join(root, "examples", "everything.json");

describe("the SDL2 player", { skip }, () => {
  before(startServer);
  after(() => server.kill());

  test("a scene with every kind of object has the hash of its bake", (t) => {
    const folder = cook(t, everything);
    folder.ok("bake", everything, "--duration", 1, "--report", "report.json");
    const { hash, frames } = folder.json("report.json");
    assert.equal(play(folder, frames - 1).said, `1.000 s ${hash}`);
  });

  test("rewinding and playing on gives the hash and picture of never going further", (t) => {
    const folder = cook(t, everything);
    const straight = play(folder, 40);
    const rewound = play(folder, 60, "--rewind-at", 50); // to the snapshot of frame 30
    assert.equal(rewound.said, straight.said);
    assert.deepEqual(rewound.pixels, straight.pixels);
    assert.notDeepEqual(play(folder, 60).pixels, straight.pixels);
  });

  test("each kind of thing is drawn in its colour, where it should be", (t) => {
    const box = { box: { size: [0.4, 0.4, 0.4] } };
    const free = { drag: 0, air: { drag: 0, lift: 0 } };
    const folder = cook(t, {
      supple: 1,
      fps: 30,
      gravity: [0, -2, 0],
      camera: CAMERA,
      nodes: [
        {
          name: "keyed",
          mesh: box,
          color: "#ff0000",
          position: {
            keys: [
              [0, [0, 1.5, 0]],
              [1, [-1.5, 1.5, 0]],
            ],
          },
        },
        { name: "soft", mesh: box, color: "#00ff00", position: [-0.5, 1.5, 0] },
        { name: "clones", color: "#ffff00", position: [1, 1.5, 0] },
        {
          name: "rope",
          mesh: {
            line: {
              points: [
                [-1, 0, 0],
                [1, 0, 0],
              ],
            },
          },
          color: "#ff00ff",
        },
      ],
      soft_bodies: [
        { node: "soft", material: "rubber", ...free },
        {
          node: "clones",
          clones: { mesh: box, grid: { count: [2, 1, 1], spacing: 0.6 } },
          drag: 0,
        },
        { node: "rope", thickness: 0.1, ...free },
      ],
      emitters: [
        {
          position: [-1.5, -1.5, 0],
          bursts: [{ time: 0, count: 1 }],
          life: 5,
          gravity_scale: 0,
          size: 0.5,
          color: "#0000ff",
          render: { sprite: "solid" },
        },
      ],
    });
    const { pixels } = play(folder, 30); // in which things fall by 1 m
    assertBounds(pixels, [1, 0, 0], [-1.7, 1.3, -1.3, 1.7]);
    assertBounds(pixels, [0, 1, 0], [-0.7, 0.3, -0.3, 0.7]);
    assertBounds(pixels, [1, 1, 0], [0.5, 0.3, 1.5, 0.7]);
    assertBounds(pixels, [1, 0, 1], [-1.1, -1.1, 1.1, -0.9]);
    assertBounds(pixels, [0, 0, 1], [-1.75, -1.75, -1.25, -1.25]);
  });

  test("jiggles, deformers and textures are drawn too", (t) => {
    const sheet = (name, x, keys) => ({
      name,
      mesh: { grid: { size: [0.8, 0.8] } },
      position: [x, 0, 0],
      rotation: [90, 0, 0],
      ...keys,
    });
    const folder = scratch(t);
    const isLit = (x, y) => x < 32 && y < 32;
    const rows = Array.from({ length: 64 }, (_, y) =>
      Array.from({ length: 64 }, (_, x) => (isLit(x, y) ? 255 : 0)),
    );
    folder.write("corner.png", greyPng(rows, 8));
    folder.write("scene.json", {
      supple: 1,
      fps: 30,
      gravity: [0, 0, 0],
      camera: CAMERA,
      nodes: [
        sheet("jelly", -1.2, { color: "#ff0000" }),
        sheet("reed", 0, { color: "#00ff00" }),
        sheet("poster", 1.2, { texture: "corner.png", color: "#0000ff" }),
        {
          name: "tip",
          position: {
            keys: [
              [0, [0, 0, 0]],
              [1, [0, 1, 0]],
            ],
          },
        },
      ],
      jiggles: [{ node: "jelly" }],
      deformers: [
        {
          node: "reed",
          target: "tip",
          weights: { gradient: { from: [0, 0, 0.4], to: [0, 0, -0.4] } },
        },
      ],
    });
    folder.ok("cook", "scene.json", "-o", "scene.sup");
    const { pixels } = play(folder, 30);
    assertBounds(pixels, [1, 0, 0], [-1.6, -0.4, -0.8, 0.4]);
    assertBounds(pixels, [0, 1, 0], [-0.4, -0.4, 0.4, 1.4]);
    assertBounds(pixels, [0, 0, 1], [0.8, 0, 1.2, 0.4]); // its top left
  });

  test("what tears off a sheet falls away, with nothing drawn between", (t) => {
    const folder = cook(t, {
      supple: 1,
      fps: 30,
      camera: CAMERA,
      nodes: [
        {
          name: "sheet",
          mesh: { grid: { size: [1, 1], vertices: [6, 6] } },
          color: "#ff0000",
          position: [0, 1, 0],
          rotation: [90, 0, 0],
        },
      ],
      soft_bodies: [
        {
          node: "sheet",
          density: 5,
          tear: 1.05,
          stretch: { stiffness: 200, max_strain: 0 },
          pin: { box: { min: [-1, -1, -1], max: [1, 1, -0.49] } },
        },
      ],
    });
    assert.ok(Math.abs(patch(play(folder, 0).pixels, [1, 0, 0]).area - 1) < 0.06);
    const left = patch(play(folder, 60).pixels, [1, 0, 0]);
    assert.ok(
      left.area > 0.05 && left.area < 0.5 && left.bounds[1] > 0.5,
      `${left.area} m² down to ${left.bounds[1]}`,
    );
  });

  test("a damaged or missing file gives a message and status 1", (t) => {
    const folder = cook(t, everything);
    folder.write("cut.sup", folder.bytes("scene.sup").subarray(0, 1000));
    for (const [name, message] of [
      ["cut.sup", /cut\.sup: .*cut/],
      ["none.sup", /none\.sup: cannot read/],
    ]) {
      const { status, stderr } = run(folder, name, "--frames", 1);
      assert.equal(status, 1);
      assert.match(stderr, message);
    }
    assert.equal(run(folder, "scene.sup", "--frames", "many").status, 2);
  });
});
