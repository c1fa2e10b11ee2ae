// Scripts that run the command, read its JSON or call the editor's routes keep working.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { startServer } from "../editor/server.mjs";
import { root, scratch } from "../support/supple.mjs";
import { assertCompatible } from "./record.mjs";

const read = (name) => fs.readFileSync(path.join(root, name));
const lines = String(read("compat/commands.txt")).trim().split("\n");

function workplace(t) {
  const files = scratch(t);
  files.write("scene.json", read("tests/cli/small_scene.json"));
  for (const name of ["jelly.glb", "traveller.glb"])
    files.write(name, read(`examples/models/${name}`));
  files.write("walk.json", {
    supple: 1,
    model: "traveller.glb",
    chains: [{ roots: ["Ponytail"] }],
  });
  return files;
}

test("every line of compat/commands.txt still runs", async (t) => {
  const files = workplace(t);
  for (const [verb, ...words] of lines.map((line) => line.split(" ")))
    if (verb === "edit") await startServer(t, files, words);
    else files.ok(verb, ...words);
});

test("those lines use every command, flag, choice and output that --help names", (t) => {
  const help = scratch(t).ok("--help").stdout;
  const used = new Set(
    lines
      .join(" ")
      .split(/[ ,=]/)
      .map((word) => word.replace(/^\w+\./, ".")),
  );
  const named = [
    help.match(/--[a-z-]+|(?<=^ {2}supple )[a-z]+/gm),
    help.match(/(?<=^ {2}--\S+ )\w+(\|\w+)+/gm).flatMap((choices) => choices.split("|")),
    help.match(/^Outputs:.*?\n\n/ms)[0].match(/(?<=^(Outputs:| {8})( \.\S+)* )\.\S+/gm),
  ];
  assert.deepEqual(
    named.flat().filter((word) => !used.has(word)),
    [],
    "add a line that uses it",
  );
});

/** The path and type of every value within `value`. */
function shape(name, value) {
  if (Array.isArray(value)) return value.flatMap((item) => shape(`${name}[]`, item));
  if (value === null) return [];
  if (typeof value !== "object") return [[name, typeof value]];
  return Object.entries(value).flatMap(([key, item]) => shape(`${name}.${key}`, item));
}

test("reports, side files and the editor's answers keep their keys", async (t) => {
  const files = workplace(t);
  const outputs = ["-o", "a.vat.png", "-o", "a.flipbook.png", "--size", 16];
  files.ok("bake", "scene.json", "--object", "sheet", ...outputs);
  const { report } = files.bake("scene.json");
  const help = files.ok("--help").stdout;
  const listed = (title) =>
    help
      .match(`${title}: +(.*)`)[1]
      .split(/,? (?:or )?/)
      .join(" | ");
  const entries = [
    ["models", listed("Models")],
    ["materials", listed("Materials")],
    ...files
      .text("out.csv")
      .match(/.*/)[0]
      .split(",")
      .map((name, i) => [`csv ${name}`, `column ${i}`]),
    ...shape("report", { ...report, objects: Object.values(report.objects) }),
    ...shape("info", JSON.parse(files.ok("info", "traveller.glb", "--json").stdout)),
    ...shape("vat", files.json("a.vat.json")),
    ...shape("flipbook", files.json("a.flipbook.json")),
  ];

  const server = await startServer(t, files, ["scene.json"]);
  const text = files.text("scene.json");
  for (const [route, file, content] of [
    ["start"],
    ["list"],
    ["open", "scene.json"],
    ["save", "new.json", { text }],
    ["upload", "new.obj", Buffer.from("v 0 0 0\n")],
    ["cook", "scene.json", { text }],
    ["cook", "scene.json", { text: '{"supple": 1, "fps": "many"}' }],
    ["weigh", "scene.json", { text, map: ["soft_bodies", 0, "pin"] }],
    ["export", "scene.json", { text, output: "b.csv", options: { fps: "24" } }],
  ]) {
    const { bytes, progress, ...answer } = await server.call(route, file, content);
    assert.equal(answer.error, undefined);
    entries.push([`route ${route}`, "POST"], ...shape(`route ${route}`, answer));
  }
  assert.equal((await server.send("GET", "file?path=scene.json")).text, text);

  const types = new Map();
  for (const [name, type] of entries) types.set(name, new Set([...(types.get(name) ?? []), type]));
  assertCompatible(
    "command.txt",
    new Map([...types].map(([name, all]) => [name, [...all].sort().join(" | ")])),
  );
});
