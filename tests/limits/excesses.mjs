// For rows of docs/limits.md, an input that goes past the figure that the page gives. Each takes a
// folder from `scratch` and that figure, and returns the command's arguments.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import zlib from "node:zlib";
import { chainScene, strand } from "../cli/chain_fixtures.mjs";
import { plistText } from "../cli/effect_files.mjs";
import { clothScene, greyPng } from "../cli/fixtures.mjs";
import { root, scratch } from "../support/supple.mjs";
import { isSanitised, runCapped } from "./capped.mjs";
import { times, triangleGltf, x3d } from "./crowds.mjs";

const page = fs.readFileSync(path.join(root, "docs", "limits.md"), "utf8");

function documented(row) {
  const line = page.split("\n").find((text) => text.startsWith(`| ${row} |`));
  assert.ok(line, `docs/limits.md has no row "${row}"`);
  return Number(/\d[\d,]*/.exec(line.split("|")[2])[0].replaceAll(",", ""));
}

const check = (make) => (folder, most) =>
  `check ${folder.write("in.json", JSON.stringify(make(most, folder)))}`;
const bake = (output, make) => (folder, most) =>
  `bake ${folder.write("in.json", JSON.stringify(make(most, folder)))} ${output}`;
const read = (name, make) => (folder, most) => `check ${folder.write(name, make(most))}`;
const emitter = (make) => check((most) => ({ emitters: [{ rate: 1, ...make(most) }] }));

const square = (vertices) => ({ grid: { vertices } });
const sheet = (side, top = {}) => clothScene({ node: { mesh: square(side) }, ...top });
const lasting = (frames) => ({ fps: 100, duration: frames / 100 });
const nested = (depth) => `{"extras": ${"[".repeat(depth)}${"]".repeat(depth)}}`;
const lattice = (count, more) => ({ clones: { grid: { count }, ...more } });

const bodies = (count, mesh, body = {}, top = {}) => ({
  nodes: times(count, (i) => ({ name: `n${i}`, mesh, position: [2 * i, 0, 0] })),
  soft_bodies: times(count, (i) => ({ node: `n${i}`, ...body })),
  ...top,
});

/** A PNG whose header claims that size, with enough bytes after it to be believed. */
function claimedPng(width, height) {
  const png = Buffer.from(greyPng([[0]], 8));
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  const gzip = zlib.gzipSync(png.subarray(12, 29)); // it ends with the same checksum
  png.writeUInt32BE(gzip.readUInt32LE(gzip.length - 8), 29);
  return Buffer.concat([png, Buffer.alloc((width * height) / 4000)]);
}

const effectWith = (bytes) =>
  plistText({
    maxParticles: 1,
    particleLifespan: 1,
    textureImageData: zlib.gzipSync(bytes).toString("base64"),
  });

function sparseFile(folder, name, bytes) {
  fs.truncateSync(folder.path(folder.write(name, "")), bytes);
  return name;
}

/** A few bytes that multiply. */
export const small = {
  Frames: check((most) => lasting(most)),
  "Steps, with the preroll": check((most) => ({
    step_rate: 1e4,
    preroll: most / 1e4,
    duration: 1,
  })),
  "Nodes, with those of its models": check((most, folder) => {
    const model = folder.write(
      "m.gltf",
      triangleGltf(() => ({ nodes: times(1000, () => ({})) })),
    );
    return { nodes: times(most / 1000, () => ({ model })) };
  }),
  "Vertices of all meshes and bodies": check((most) =>
    bodies(most / 4 ** 10 + 1, square(2), { subdivide: 10 }),
  ),
  Clones: check((most) => bodies(most / 1e5 + 1, undefined, lattice([100, 100, 10]))),
  "Room for particles": check((most) => ({
    emitters: times(most / 1e6 + 1, (i) =>
      i % 2 ? { max_particles: 1e6 } : { rate: 1e6, life: 1 },
    ),
  })),
  "Particles × steps of prewarm": emitter((most) => ({
    rate: most / 60 / 500 ** 2,
    life: 600,
    prewarm: true,
  })),
  "Bursts, with their repeats": check((most) => ({
    duration: most / 1e6,
    emitters: [{ loop: true, duration: 1e-3, bursts: times(1001, () => ({ time: 0, count: 1 })) }],
  })),
  "Weights of maps": check((most) =>
    sheet(200, { body: { pin: { max: times(most / 4e4, () => ({ uv: "u" })) } } }),
  ),
  "Updates in a bake": bake("--report r", (most) =>
    sheet(50, { body: { substeps: 4096 }, fps: 1, duration: most / 1.01e7 / 60 }),
  ),
  "Vertices of a mesh": check((most) => sheet(Math.sqrt(most) + 1)),
  "Maps within maps": check((most) =>
    clothScene({
      body: { pin: times(most, () => 0).reduce((map) => ({ max: [map] }), { uv: "u" }) },
    }),
  ),
  "Nesting in JSON": read("in.json", (most) => nested(50 * most)),
  "What an X3D file's `USE`s repeat": read("in.x3d", () =>
    x3d(
      times(40, (i) => `<Group DEF="g${i + 1}">${`<Group USE="g${i}"/>`.repeat(2)}</Group>`).join(
        "",
      ),
    ),
  ),
  "Rows of a `.csv`": bake("-o a.csv", (most) => sheet(150, lasting(most / 22000))),
  "Triangles of meshes and colliders in a picture": bake("-o a.png", (most) => ({
    nodes: times(most / 2e4 + 1, () => ({ mesh: square(101) })),
  })),
};

export const others = {
  "Vertices of all meshes and bodies": check(() => ({
    nodes: times(100, (i) => ({ mesh: square(2000 - i) })),
  })),
  "Colliders, connectors and simulated objects": check((most) => ({
    colliders: [{ plane: {} }],
    emitters: times(most, () => ({})),
  })),
  "Emitters that others spawn into": check((most) => ({
    emitters: times(most + 2, (i) => ({
      name: `e${i}`,
      events: i ? [{ when: { death: true }, spawn: { emitter: `e${i - 1}`, count: 1 } }] : [],
    })),
  })),
  "Bytes of models and images": check((most, folder) => {
    folder.write("big.png", Buffer.concat([greyPng([[0]], 8), Buffer.alloc(1e7)]));
    const model = folder.write(
      "m.gltf",
      triangleGltf((primitive) => ({
        meshes: [{ primitives: [{ ...primitive, material: 0 }] }],
        materials: [{ emissiveTexture: { index: 0 } }],
        textures: [{ source: 0 }],
        images: [{ uri: "big.png" }],
      })),
    );
    return { nodes: times(most / 1e7, () => ({ model })) };
  }),
  "Pixels of the images that it names": check((most, folder) => ({
    nodes: times(most / 1e8 + 1, (i) => ({
      mesh: square(2),
      texture: folder.write(`${i}.png`, claimedPng(1e4, 1e4)),
    })),
  })),
  "Frames on disk": bake("--object n0 -o a.pc2", (_, folder) =>
    bodies(
      40,
      folder.write("m.obj", `v 1 0 0\nv 0 1 0\n${"v 0 0 0\n".repeat(2e4)}f 1 2 3\n`),
      {},
      lasting(99000),
    ),
  ),
  "Face corners of a mesh": read("in.gltf", (most) =>
    triangleGltf((primitive, accessor) => {
      const indices = accessor(
        times(6e4, (i) => [i % 3]),
        Uint16Array,
      );
      return { meshes: [{ primitives: times(most / 6e4 + 1, () => ({ ...primitive, indices })) }] };
    }),
  ),
  "Corners of a face": read(
    "in.obj",
    (most) =>
      `${times(most + 1, (i) => `v ${i} ${i % 2} 0\n`).join("")}f ${times(most + 1, (i) => i + 1).join(" ")}\n`,
  ),
  "Pixels of a heightfield": check((most, folder) => ({
    colliders: [
      {
        heightfield: {
          image: folder.write("h.png", claimedPng(most / 2000, 2001)),
          size: [1, 1, 1],
        },
      },
    ],
  })),
  "Clones in one body": check((most) => bodies(1, undefined, lattice([100, 100, most / 1e4 + 1]))),
  "Joints of a chain": check((most) => chainScene({ rope: { bones: most } })),
  "Roots that a pattern gives to `links`": check((most) =>
    chainScene({
      nodes: times(most + 1, (i) => strand(`s${i}`, { bones: 1, start: [i, 0, 0] })).flat(),
      chain: { roots: ["s*"], links: "open" },
    }),
  ),
  "Points of a path": check((most) => ({
    nodes: [{ path: { points: times(most + 1, (i) => [i, 0, 0]) } }],
  })),
  "Clips of one node": check((most, folder) => ({
    nodes: [
      {
        model: folder.write(
          "m.gltf",
          triangleGltf(() => ({})),
        ),
        clips: times(most + 1, () => ({ clip: 0 })),
      },
    ],
  })),
  "Morphs of one node": check((most, folder) => ({
    model: folder.write(
      "m.gltf",
      triangleGltf((primitive) => ({
        meshes: [
          { primitives: [{ ...primitive, targets: times(most + 1, () => primitive.attributes) }] },
        ],
      })),
    ),
  })),
  "Particles in an emitter": emitter((most) => ({ max_particles: most + 1 })),
  Bursts: emitter((most) => ({ bursts: times(most + 1, (time) => ({ time, count: 1 })) })),
  States: emitter((most) => ({
    states: Object.fromEntries(times(most + 1, (i) => [`s${i}`, {}])),
  })),
  Events: emitter((most) => ({
    events: times(most + 1, (age) => ({ when: { age }, kill: true })),
  })),
  "Points of a curve": emitter((most) => ({
    size: { curve: times(most + 1, (i) => [i / most, 1]) },
  })),
  "Points of a polygon": emitter((most) => ({
    region: { polygon: times(most + 1, (i) => [i, i * i]) },
  })),
  "A file": (folder, most) => `check ${sparseFile(folder, "in.obj", most * 2 ** 20 + 1)}`,
  "Nesting in an X3D file": read("in.x3d", (most) =>
    x3d(`${"<Group>".repeat(most)}${"</Group>".repeat(most)}`),
  ),
  "What a glTF file unpacks to": read("in.gltf", () =>
    JSON.stringify({
      asset: { version: "2.0" },
      accessors: [{ componentType: 5126, type: "VEC3", count: 3e6 }],
      meshes: times(100, () => ({ primitives: [{ attributes: { POSITION: 0 } }] })),
      nodes: times(100, (mesh) => ({ mesh })),
    }),
  ),
  "An image": check((most, folder) =>
    clothScene({ node: { texture: folder.write("t.png", claimedPng(most + 1, most + 1)) } }),
  ),
  "A particle effect": (folder, most) =>
    `check ${sparseFile(folder, "in.plist", most * 2 ** 20 + 1)}`,
  "An effect's texture": read("in.plist", (most) => effectWith(claimedPng(most + 1, most + 1))),
  "An effect's texture, unpacked": read("in.plist", (most) =>
    effectWith(Buffer.alloc(most * 2 ** 20 + 1)),
  ),
  "Custom attributes of a glTF mesh": read("in.gltf", (most) =>
    triangleGltf(({ attributes }) => {
      const own = Object.fromEntries(times(most + 1, (i) => [`_A${i}`, attributes.POSITION]));
      return { meshes: [{ primitives: [{ attributes: { ...attributes, ...own } }] }] };
    }),
  ),
  "A name in an OBJ file": read("in.obj", (most) => `o ${"a".repeat(most + 1)}\n`),
  "A `.glb`": bake("-o a.glb", () => sheet(100, lasting(18000))),
  "Soft bodies and jiggles × frames in a `.glb`": bake("-o a.glb", (most) =>
    bodies(100, square(2), {}, lasting(most / 100)),
  ),
  "Particles × frames in a `.glb`": bake("-o a.glb", (most) => ({
    emitters: [{ rate: 1e4, life: 1 }],
    ...lasting(most / 5e3),
  })),
  "A side of a vertex animation texture": bake("-o a.vat.exr --size 16", (most) =>
    sheet(4, lasting(most)),
  ),
  "A side of a `.webp` or `.png`": (_, most) =>
    `bake in.json -o a.png --preview-size ${most + 1}x16`,
  "A side of a flipbook": bake("-o a.flipbook.png --size 4096", () => sheet(2)),
  "Frames of a flipbook": bake("-o a.flipbook.png", (most) => sheet(2, lasting(most + 1))),
  "Triangles of clones in a picture": bake("-o a.webp", (most) =>
    bodies(
      1,
      undefined,
      lattice([10, 10, most / 2e6], { mesh: { icosphere: { subdivisions: 5 } } }),
    ),
  ),
  "Particles in a picture": bake("-o a.png", (most) => ({
    emitters: [{ rate: most, life: 1.1 }],
    duration: 100,
  })),
  "Outputs of one bake": (_, most) =>
    `bake in.json ${times(most + 1, (i) => `-o ${i}.csv`).join(" ")}`,
};

/** Where the message gives the page's figure in another form, or one that follows from it. */
const wordings = {
  "Particles × frames in a `.glb`": /a GLB takes 10 million/,
  "Frames on disk": /need 9\d\d\.\d+ GB of disk space/,
  "What a glTF file unpacks to": /unpacks to more than 2[56]\d MiB/,
};

const onlyWarn = ["An effect's texture", "An effect's texture, unpacked"];

export function testEach(excesses) {
  for (const [row, make] of Object.entries(excesses))
    test(`${row}: past the limit, it says so at once and writes nothing`, (t) => {
      const folder = scratch(t);
      const most = documented(row);
      const line = make(folder, most);
      const files = folder.files();
      const { status, stderr } = runCapped(folder, line);
      const said = stderr.split("\n").filter((text) => /^(error|warning): /.test(text));
      assert.equal(said.length, 1, stderr.slice(0, 1000));
      assert.match(said[0], wordings[row] ?? new RegExp(`\\b${most}\\b`));
      assert.match(said[0], /^\w+: (in\.\w+|a\.\w+|-)/);
      assert.equal(status === 0, onlyWarn.includes(row));
      assert.deepEqual(folder.files(), files);
    });
}

export function testMemory() {
  const options = { skip: isSanitised && "AddressSanitizer cannot run under a cap on memory" };
  test("a simulation that cannot fit in memory is refused, cooked or not", options, (t) => {
    const folder = scratch(t);
    const expected =
      /^error: in\.\w+:.* needs \d+\.\d GB of memory or more; the most here is 0\.3 GB\n/;
    const rate = {
      keys: [
        [0, 0],
        [1, 8e6],
      ],
    };
    folder.write("in.json", { emitters: [{ rate, life: 1 }] });
    folder.ok("cook", "in.json", "-o", "in.sup");
    for (const line of ["check in.json", "bake in.sup -o a.csv"])
      assert.match(runCapped(folder, line, { megabytes: 300 }).stderr, expected);
  });
}
