// What the schema gives in VS Code, through the library that it edits JSON with.
import assert from "node:assert/strict";
import test from "node:test";
import vscode from "vscode-json-languageservice";
import { schemaText } from "./schema.mjs";

const { getLanguageService, TextDocument } = vscode;
const service = getLanguageService({
  workspaceContext: { resolveRelativePath: (path, base) => new URL(path, base).href },
  schemaRequestService: async (uri) => (uri === "file:///game/scene.schema.json" ? schemaText : ""),
});

/** A scene of these keys, where a bar marks the cursor. */
function open(keys) {
  const text = `{"$schema": "./scene.schema.json", ${keys}}`;
  const document = TextDocument.create("file:///game/a.json", "json", 0, text.replace("|", ""));
  return [document, document.positionAt(text.indexOf("|")), service.parseJSONDocument(document)];
}

const offered = async (keys) =>
  (await service.doComplete(...open(keys))).items.map((item) => item.label);
const hint = async (keys) =>
  (await service.doHover(...open(keys))).contents.join().replaceAll("\\", "");

async function problems(keys) {
  const [document, , tree] = open(keys);
  return (await service.doValidation(document, tree)).map(({ message }) => message);
}

test("it completes keys and words, however deep", async () => {
  for (const [keys, expected] of [
    ["|", "soft_bodies"],
    ['"soft_bodies": [{"material": |}]', '"denim"'],
    ['"soft_bodies": [{"bend": {"stiffness": {"to": 1, "map": {|}}}}]', "gradient"],
    ['"nodes": [{"mesh": {"torus": {|}}}]', "tube_radius"],
    ['"chains": [{"inertia": {"teleport": |}}]', '"keep"'],
    ['"emitters": [{"states": {"old": {"size": {|}}}}]', "curve"],
  ])
    assert.ok((await offered(keys)).includes(expected), keys);
});

test("a hint has the key's own meaning, its unit, range and default", async () => {
  assert.match(
    (await hint('"soft_bodies": [{"pres|sure": {"keys": [[0, 1]]}}]')).replaceAll("&nbsp;", " "),
    /negative sucks.*Unit: Pa\. Range: ±1e12\. Default: `0`/s,
  );
  assert.match(await hint('"soft_bodies": [{"p|in": {"uv": "u"}}]'), /holds a vertex/);
});

test("it flags an unknown key, and neither comments nor trailing commas", async () => {
  assert.deepEqual(await problems('/* slow */ "gravity": [0, -1, 0,], // the Moon\n'), []);
  for (const keys of [
    '"soft_bodies": [{"node": "a", "wieght": 1}]',
    '"chains": [{"roots": ["a"], "wieght": 1}]',
    '"emitters": [{"size": {"start": 1, "wieght": 1}}]',
  ])
    assert.deepEqual(await problems(keys), ["Property wieght is not allowed."]);
});
