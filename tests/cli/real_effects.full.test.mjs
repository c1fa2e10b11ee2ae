// Effects that other people made, through every output and against models of their players.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { assertValid } from "../external/glb.mjs";
import { readPng } from "../support/png.mjs";
import { asset, needsAssets, scratch } from "../support/supple.mjs";
import { bakeParticles, parseFields, parsePsi } from "./effect_files.mjs";
import { cocos2d, hge, starling } from "./effect_players.mjs";
import { assertSpreadAlike, COLUMNS } from "./effect_spread.mjs";
import { assertMessages } from "./fixtures.mjs";

const NAMES = [
  ...[1, 2, 4, 5, 6, 8].map((number) => `hge/particle${number}.psi`),
  "hge/trail.psi",
  ...["Comet", "Flower", "Phoenix", "SpookyPeas"].map((stem) => `cocos2d/${stem}.plist`),
  ...["drugs", "fire", "jellyfish"].map((stem) => `starling/${stem}.pex`),
];

const PLAYERS = {
  psi: (bytes) => hge(parsePsi(bytes)),
  plist: (bytes) => cocos2d(parseFields(bytes.toString())),
  pex: (bytes) => starling(parseFields(bytes.toString())),
};

// The trail is carried about, and Starling clamps the colours of drugs.pex later than Supple.
const COMPARED = { "hge/trail.psi": COLUMNS.slice(2), "starling/drugs.pex": COLUMNS.slice(0, 4) };
const WARNINGS = { "cocos2d/Phoenix.plist": [/the embedded texture: .*the default sprite/] };

for (const name of NAMES) {
  test(`${name} spreads as in its player`, needsAssets, (t) => {
    const path = asset(`particles/${name}`);
    const player = PLAYERS[name.split(".")[1]](fs.readFileSync(path));
    assertSpreadAlike(scratch(t), path, player, COMPARED[name]);
  });

  test(`${name} bakes to every output, and its saved scene to the same`, needsAssets, async (t) => {
    const folder = scratch(t);
    const bake = (input, stem, ...args) => {
      const outputs = ["glb", "webp", "png", "flipbook.png"].flatMap((x) => ["-o", `${stem}.${x}`]);
      const sizes = ["--size", 32, "--preview-size", "160x120"];
      const { stderr } = folder.ok(
        "bake",
        input,
        ...outputs,
        ...sizes,
        "--report",
        "r.json",
        ...args,
      );
      const sheet = readPng(folder.bytes(`${stem}.flipbook.png`));
      return { stderr, sheet, hash: folder.json("r.json").hash };
    };
    const direct = bake(asset(`particles/${name}`), "a", "--fps", 4, "--save-scene", "s.json");
    assertMessages(direct.stderr, "warning", WARNINGS[name] ?? []);
    assert.ok((await assertValid(folder.bytes("a.glb"))).meshes.length > 4);
    assert.ok(direct.sheet.alphas.filter((alpha) => alpha > 50).length > 100);
    const saved = bake("s.json", "b");
    assert.deepEqual([saved.hash, saved.sheet], [direct.hash, direct.sheet]);
  });
}

test("fire rises, whichever way its player counts Y", needsAssets, (t) => {
  for (const name of ["hge/particle2.psi", "cocos2d/Comet.plist", "starling/fire.pex"]) {
    const { rows } = bakeParticles(scratch(t), asset(`particles/${name}`), "--fps", 1);
    assert.ok(rows.reduce((sum, { y }) => sum + y, 0) / rows.length > 10, name);
  }
});
