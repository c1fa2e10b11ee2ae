// The textures of imported effects, their saved scenes, and files that are damaged.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import zlib from "node:zlib";
import { readPng } from "../support/png.mjs";
import { assertNear, scratch } from "../support/supple.mjs";
import {
  bakeParticles,
  colorFields,
  embedded,
  pexText,
  plistText,
  psiBytes,
  tiffBytes,
} from "./effect_files.mjs";
import { assertMessages, greyPng } from "./fixtures.mjs";

const TINT = [0.9, 0.6, 0.3, 0.5];
const texel = (x, y) => [250 - 20 * x, 30 + 90 * y, 140, 15 + 80 * x];
const TEXELS = Array.from({ length: 8 }, (_, i) => texel(i % 4, i >> 2));
const TIFF = tiffBytes(4, 2, texel);
const FIELDS = {
  maxParticles: 30,
  particleLifespan: 1,
  duration: -1,
  speed: 50,
  angleVariance: 30,
  startParticleSize: 20,
  ...colorFields("startColor", TINT),
  ...colorFields("finishColor", TINT),
  textureFileName: "dot.png",
  textureImageData: embedded(TIFF),
};
const PSI = { rate: 50, duration: -1, life: [1, 1], speed: [40, 90], size: [1, 1] };

/** Saves the scene of an effect, and returns its `emitter`, its sprite's `texels` and `stderr`. */
function save(folder, name, content) {
  const { stderr } = folder.ok("bake", folder.write(name, content), "--save-scene", "s.json");
  const [emitter] = folder.json("s.json").emitters;
  const png = emitter.render.texture && readPng(folder.bytes(emitter.render.texture));
  return { emitter, stderr, texels: png?.pixels.map((rgb, i) => [...rgb, png.alphas[i]]) };
}

test("an embedded texture is read however it is packed, unless the named file is there", (t) => {
  const folder = scratch(t);
  const wrapped = embedded(TIFF).replace(/.{20}/g, "$&\n\t\t");
  for (const data of [
    wrapped,
    zlib.deflateSync(TIFF).toString("base64"),
    TIFF.toString("base64"),
  ]) {
    const saved = save(folder, "a.plist", plistText({ ...FIELDS, textureImageData: data }));
    assert.deepEqual(saved.texels, TEXELS);
    assert.equal(saved.emitter.render.aspect, 1);
    assertMessages(saved.stderr, "warning", []);
  }
  const pex = save(folder, "a.pex", pexText(FIELDS));
  assert.deepEqual([pex.texels, pex.emitter.render.aspect], [TEXELS, 0.5]);

  const multiplied = tiffBytes(1, 1, () => [51, 17, 0, 51], { premultiplied: true });
  const fields = { ...FIELDS, textureImageData: embedded(multiplied) };
  assert.deepEqual(save(folder, "a.plist", plistText(fields)).texels, [[255, 85, 0, 51]]);

  folder.write("fx/Dot.PNG", greyPng([[9]], 8));
  const named = folder.write(
    "fx/a.plist",
    plistText({ ...FIELDS, textureFileName: "C:\\dot.png" }),
  );
  folder.ok("bake", named, "--save-scene", "named.json");
  assert.equal(folder.json("named.json").emitters[0].render.texture, "fx/Dot.PNG");
  assert.ok(!folder.files().includes("named.sprite.png"));
});

test("a .psi takes its cell of particles.png, and its blend from one bit", (t) => {
  const folder = scratch(t);
  const missing = save(folder, "a.psi", psiBytes(PSI));
  assertMessages(missing.stderr, "warning", [/a.psi: particles.png: .*the default sprite/]);
  const level = (x, y) => (x + 3 * y) % 256;
  const rows = Array.from({ length: 64 }, (_, y) =>
    Array.from({ length: 128 }, (_, x) => level(x, y)),
  );
  folder.write("particles.png", greyPng(rows, 8));
  for (const [flags, blend] of [
    [184, "add"],
    [6, "alpha"],
  ]) {
    const { texels, emitter } = save(folder, "a.psi", psiBytes({ ...PSI, cell: 6, flags }));
    const wanted = Array.from({ length: 1024 }, (_, i) => level(64 + (i % 32), 32 + (i >> 5)));
    assert.deepEqual([texels.map(([red]) => red), emitter.render.blend], [wanted, blend]);
  }
  const beyond = save(folder, "a.psi", psiBytes({ ...PSI, cell: 8 }));
  assertMessages(beyond.stderr, "warning", [/particles.png: it has no cell 8/]);
});

test("blend factors give the colours that OpenGL gives", (t) => {
  const [folder, screen] = [scratch(t), 0.4];
  for (const [source, destination, extension = "plist"] of [
    [770, 1],
    [770, 772],
    [770, 771],
    [1, 771],
    [1, 1],
    [0, 771],
    [1, 0],
    [1, 1, "pex"],
  ]) {
    const fields = { ...FIELDS, blendFuncSource: source, blendFuncDestination: destination };
    const text = (extension === "pex" ? pexText : plistText)(fields);
    const { emitter, texels, stderr } = save(folder, `a.${extension}`, text);
    assertMessages(stderr, "warning", []);
    TEXELS.forEach((original, i) => {
      // The player's texture is premultiplied, and in these two cases its tint too.
      const alpha = (original[3] / 255) * TINT[3];
      const isTintMultiplied = extension === "pex" || (source === 1 && destination === 771);
      const color = (original[0] / 255) * TINT[0] * (isTintMultiplied ? alpha : original[3] / 255);
      const factors = { 0: 0, 1: 1, 770: alpha, 771: 1 - alpha, 772: 1 };
      const cover = (texels[i][3] / 255) * emitter.alpha.start;
      const kept = emitter.render.blend === "add" ? 1 : 1 - cover;
      assertNear(
        (texels[i][0] / 255) * emitter.color.start[0] * cover + screen * kept,
        color * factors[source] + screen * factors[destination],
        0.002,
      );
    });
  }
  const odd = plistText({ ...FIELDS, blendFuncSource: 775, blendFuncDestination: 1 });
  assertMessages(save(folder, "a.plist", odd).stderr, "warning", [/775 and 1 .*nearest is "add"/]);
});

test("a missing or unreadable texture is a warning and the default sprite", (t) => {
  const folder = scratch(t);
  for (const [textureImageData, pattern] of [
    ["", /^a.plist: dot.png: cannot read it/],
    [embedded(TIFF).slice(0, -20), /^a.plist:20: the embedded texture: .*cut short/],
    ["H4s*", /character 4 is not base64/],
    [embedded("no picture"), /not a PNG/],
    [embedded(TIFF.subarray(0, -8)), /cannot decode the image/],
    [embedded(tiffBytes(4097, 1, texel)), /limit is 4096 a side/],
    [zlib.gzipSync(Buffer.alloc(65 << 20), { level: 1 }).toString("base64"), /limit of 64 MiB/],
  ]) {
    const { emitter, stderr } = save(folder, "a.plist", plistText({ ...FIELDS, textureImageData }));
    assertMessages(stderr, "warning", [pattern]);
    assert.equal(emitter.render.sprite, "soft");
  }
});

test("the effect, its saved scene and a scene that names it give one hash", (t) => {
  const folder = scratch(t);
  const hash = (...args) => {
    folder.ok("bake", ...args, "--report", "report.json");
    return folder.json("report.json").hash;
  };
  fs.mkdirSync(folder.path("edit"));
  const file = folder.write("fx/a.plist", plistText({ ...FIELDS, duration: 0.25 }));
  const direct = hash(file, "--save-scene", "edit/s.json");
  assert.deepEqual(fs.readdirSync(folder.path("edit")), ["s.json", "s.sprite.png"]);
  assert.equal(folder.json("edit/s.json").duration, 1.3); // until the last has died
  assert.equal(hash("edit/s.json"), direct);
  const scene = { supple: 1, duration: 1.3, emitters: [{ name: "a", file }] };
  assert.equal(hash(folder.write("named.json", scene)), direct);
  const piped = folder.ok("bake", file, "--save-scene", "-").stdout;
  assert.equal(hash(folder.write("piped.json", piped)), direct);
  assert.match(folder.ok("check", "edit/s.json").stderr, /^edit\/s.json has 0 errors and 0 warn/);
});

test("a saved sprite replaces no input, and no other output", (t) => {
  const folder = scratch(t);
  folder.write("s.sprite.png", TIFF);
  const fields = { ...FIELDS, textureFileName: "s.sprite.png", blendFuncSource: 770 };
  const file = folder.write("a.plist", plistText(fields));
  assert.match(folder.run("bake", file, "--save-scene", "s.json").stderr, /would overwrite it/);
  const twice = folder.run("bake", file, "--save-scene", "t.json", "-o", "t.sprite.png");
  assert.match(twice.stderr, /two outputs name this file/);
  assert.deepEqual(folder.files(), ["a.plist", "s.sprite.png"]);
  assert.deepEqual(folder.bytes("s.sprite.png"), TIFF);
});

test("an effect whose particles stay put is carried about", (t) => {
  const folder = scratch(t);
  const file = folder.write("trail.psi", psiBytes({ ...PSI, speed: [0.3, 0.5] }));
  const { rows, stderr } = bakeParticles(folder, file, "--fps", 1);
  assert.match(stderr, /made for a moving emitter/);
  const xs = rows.map((row) => row.x);
  assertNear([Math.min(...xs), Math.max(...xs)], [-200, 200], 10);
});

test("an effect with no speed gets no warning about the direction that it must hold", (t) => {
  const folder = scratch(t);
  const file = folder.write("still.psi", psiBytes({ ...PSI, speed: [0, 0] }));
  assertMessages(folder.ok("check", file).stderr, "warning", [/particles.png: cannot read it/]);
});

test("info describes an effect", (t) => {
  const folder = scratch(t);
  const file = folder.write("a.pex", pexText({ ...FIELDS, particleLifespanVariance: 2 }));
  assert.match(folder.ok("info", file).stdout, /Starling.*\n.*29 a second, for ever/);
  const { life, texture, duration } = JSON.parse(folder.ok("info", file, "--json").stdout);
  assert.deepEqual([life, texture, duration], [[0, 3], [4, 2], null]);
});

test("a damaged effect is an error that names the place and the cause", (t) => {
  const folder = scratch(t);
  const plist = (fields) => plistText({ ...FIELDS, ...fields });
  const entity = '<!DOCTYPE plist [<!ENTITY a "1">]>\n<plist><dict/></plist>';
  for (const [name, content, pattern] of [
    ["a.psi", psiBytes(PSI).subarray(0, 100), /^a.psi: .* it has 100 bytes, not 128/],
    ["a.psi", psiBytes({ ...PSI, speed: [1, Number.NaN] }), /the number at byte 36 is -?nan/],
    ["a.psi", "x".repeat(128), /not an HGE effect/],
    ["a.plist", "", /^a.plist:1: is cut short/],
    ["a.plist", plist({}).slice(0, 250), /^a.plist:7: is cut short/],
    ["a.pex", pexText(FIELDS).slice(0, 100), /^a.pex:4: is cut short/],
    ["a.plist", Buffer.from("bplist00\xd0\b\0\0", "latin1"), /^a.plist: .*damaged or cut short/],
    ["a.plist", entity, /^a.plist:1: its DOCTYPE declares entities/],
    ["a.plist", pexText(FIELDS), /starts with <particleEmitterConfig>, not <plist>/],
    ["a.plist", plistText({ frames: 1 }), /not a particle effect: it has no maxParticles/],
    ["a.plist", `\n\n${plist({ speed: "1,5" })}`, /^a.plist:10: speed: "1,5" has a decimal comma/],
    ["a.pex", pexText({ ...FIELDS, speed: "NaN" }), /^a.pex:6: speed: "NaN" is not a number/],
    ["a.plist", plist({ speed: 1e30 }), /speed: "1e\+30" is beyond the limit of 1000000/],
    ["a.plist", plist({ maxParticles: 2e7 }), /maxParticles: .* limit of 16000000/],
    ["a.plist", plist({ maxParticles: 0 }), /maxParticles: "0" must be 1 or more/],
    ["a.plist", plist({ emitterType: 2 }), /emitterType: "2" is neither/],
    ["a.plist", plist({ blendFuncSource: 5 }), /blendFuncSource: "5" is not a blend factor/],
  ]) {
    const { status, stderr } = folder.run("check", folder.write(name, content));
    assert.equal(status, 1, stderr);
    assertMessages(stderr, "error", [pattern]);
  }
  fs.truncateSync(folder.path("a.plist"), 33 << 20);
  assert.match(folder.run("check", "a.plist").stderr, /limit of 32 MiB/);
});

test("an effect that emits nothing says so", (t) => {
  const folder = scratch(t);
  const { rows, stderr } = bakeParticles(
    folder,
    folder.write("a.pex", pexText({ ...FIELDS, duration: 0 })),
  );
  assert.deepEqual(rows, []);
  assert.match(stderr, /a.pex: its duration is 0, so nothing shows/);
});
