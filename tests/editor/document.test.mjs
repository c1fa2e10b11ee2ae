// Edits change only the text that they must, and can be taken back.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { createScanner, parse } from "jsonc-parser";
import { root } from "../support/supple.mjs";
import { importSources } from "./sources.mjs";

const { createDocument } = await importSources("document/document");

function edited(text, ...edits) {
  const document = createDocument(text);
  document.edit(
    "test",
    edits.map(([path, value]) => ({ path, value })),
  );
  return document.text.value;
}

const layouts = [
  [
    "a number keeps its neighbours' spelling",
    '{"a": [1.0, 2e0,3]}',
    [["a"], [1, 2, 4]],
    '{"a": [1.0, 2e0,4]}',
  ],
  [
    "a key joins its line",
    '{"a": {"b": 1}}',
    [["a", "c", "d"], 2],
    '{"a": {"b": 1, "c": {"d": 2}}}',
  ],
  ["padding is copied", '{ "a" : 1 }', [["b", "c"], 2], '{ "a" : 1, "b" : { "c" : 2 } }'],
  [
    "a remark stays on its line",
    '{\n  "a": 1 // one\n}',
    [["b"], 2],
    '{\n  "a": 1, // one\n  "b": 2\n}',
  ],
  [
    "tabs, CRLF, a mark and a last comma",
    '\uFEFF{\r\n\t"a": 1,\r\n}',
    [["b"], 2],
    '\uFEFF{\r\n\t"a": 1,\r\n\t"b": 2,\r\n}',
  ],
  [
    "a new list has an item to a line",
    '{\n  "a": 1\n}',
    [["b", 0], { c: 1 }],
    '{\n  "a": 1,\n  "b": [\n    {"c": 1}\n  ]\n}',
  ],
  [
    "an item is spread if the last is",
    '{"a": [\n  {\n    "b": 1\n  }\n]}',
    [["a", 1], { c: 2 }],
    '{"a": [\n  {\n    "b": 1\n  },\n  {\n    "c": 2\n  }\n]}',
  ],
  [
    "a line goes with its only key",
    '{\n  "a": 1,\n  "b": 2,\n  "c": 3\n}',
    [["b"], undefined],
    '{\n  "a": 1,\n  "c": 3\n}',
  ],
  [
    "the last takes the comma before it",
    '{\n  "a": 1, // one\n  "b": 2\n}',
    [["b"], undefined],
    '{\n  "a": 1 // one\n}',
  ],
  ["the first of a line", '{"a": 1, "b": 2}', [["a"], undefined], '{"b": 2}'],
  [
    "a key is renamed in place",
    '{"s": {"a": [1.0], "b": 2}}',
    [["s"], { c: [1], b: 2 }],
    '{"s": {"c": [1.0], "b": 2}}',
  ],
];

for (const [name, before, edit, after] of layouts)
  test(name, () => assert.equal(edited(before, edit), after));

function randomFrom(seed) {
  let state = seed;
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % count;
  };
  return { below, pick: (list) => list[below(list.length)] };
}

const words = ["a", "b", "c", "keys", "é", 'x"y', "//", "/*", "]}", "\\", ""];

function randomValue(random, depth) {
  const many = (make) => Array.from({ length: random.below(4) }, make);
  const kind = random.below(depth > 0 ? 6 : 3);
  if (kind < 3)
    return [random.below(2000) / 8 - 100, random.pick(words), random.pick([true, null])][kind];
  if (kind === 3) return many(() => randomValue(random, depth - 1));
  return Object.fromEntries(many(() => [random.pick(words), randomValue(random, depth - 1)]));
}

/** With blanks, comments and last commas wherever they are allowed. */
function untidy(random, value, lineEnd) {
  let remarks = 0;
  const gap = () =>
    random.pick([
      "",
      "",
      " ",
      " ",
      `${lineEnd}  `,
      ` /* ${remarks++} "]{, */`,
      ` // ${remarks++} "},${lineEnd}`,
    ]);
  function write(item) {
    if (typeof item !== "object" || item === null) return JSON.stringify(item);
    const isList = Array.isArray(item);
    const label = (key) =>
      isList ? "" : `${JSON.stringify(key)}${random.pick(["", " "])}:${random.pick(["", " "])}`;
    const parts = Object.entries(item).map(
      ([key, part]) => gap() + label(key) + write(part) + gap(),
    );
    const last = parts.length && random.below(3) === 0 ? "," : "";
    return `${isList ? "[" : "{"}${parts.join(",")}${last}${gap()}${isList ? "]" : "}"}`;
  }
  return random.pick(["", "\uFEFF"]) + gap() + write(value) + gap();
}

function read(text) {
  const errors = [];
  const value = parse(text.replace("\uFEFF", ""), errors, { allowTrailingComma: true });
  assert.deepEqual(errors, [], text);
  return value;
}

function commentsIn(text) {
  const [scanner, found] = [createScanner(text), []];
  const [lineComment, blockComment, end] = [12, 13, 17];
  for (let kind = scanner.scan(); kind !== end; kind = scanner.scan())
    if (kind === lineComment || kind === blockComment)
      found.push(text.slice(scanner.getTokenOffset(), scanner.getPosition()));
  return found;
}

/** Makes a random change to `model` in place, and returns it as an edit. */
function mutate(random, model) {
  const path = [];
  for (let holder = model; ; holder = holder[path.at(-1)]) {
    const isList = Array.isArray(holder);
    const step = isList
      ? random.below(holder.length + 1)
      : random.pick([...Object.keys(holder), random.pick(words)]);
    const old = holder[step];
    path.push(step);
    const isBranch = typeof old === "object" && old !== null;
    if (isBranch && random.below(5) > 0) continue;
    const isRemoval = old !== undefined && random.below(3) === 0;
    // Keys that an object already has stay where they are, so one is replaced only by another kind.
    const value = isRemoval ? undefined : randomValue(random, isBranch ? 0 : 2);
    if (!isRemoval) holder[step] = structuredClone(value);
    else if (isList) holder.splice(step, 1);
    else delete holder[step];
    return { edit: { path, value }, isBranch };
  }
}

function checkEdits(random, text, count) {
  const document = createDocument(text);
  const model = read(text);
  const replayed = createDocument(text);
  document.onChange(({ edits }) => replayed.edit("replay", edits));
  const history = [text];
  for (let i = 0; i < count; i++) {
    const before = document.text.value;
    const { edit, isBranch } = mutate(random, model);
    document.edit("test", [edit]);
    const after = document.text.value;
    const context = `${JSON.stringify(edit)}\n${before}\n${after}`;
    assert.equal(JSON.stringify(read(after)), JSON.stringify(model), context);
    assert.equal(JSON.stringify(document.value.value), JSON.stringify(model), context);
    if (!isBranch) assert.deepEqual(commentsIn(after), commentsIn(before), context);
    if (text.includes("\r\n")) assert.doesNotMatch(after, /(?<!\r)\n/, context);
    assert.equal(after[0] === "\uFEFF", text[0] === "\uFEFF");
    if (after !== before) history.push(after);
  }
  const left = commentsIn(document.text.value);
  assert.deepEqual(
    document.lostComments.value,
    commentsIn(text).filter((one) => !left.includes(one)),
  );
  for (const earlier of history.slice(0, -1).reverse()) {
    document.undo();
    assert.equal(document.text.value, earlier);
    assert.deepEqual(replayed.value.value, read(earlier));
  }
  assert.equal(document.isDirty.value, false);
  for (const later of history.slice(1)) {
    document.redo();
    assert.equal(document.text.value, later);
  }
}

test("random edits of untidy texts read back in order, keep comments, and undo", () => {
  for (let seed = 1; seed <= 150; seed++) {
    const random = randomFrom(seed);
    const value = Object.fromEntries(words.slice(0, 4).map((key) => [key, randomValue(random, 3)]));
    checkEdits(random, untidy(random, value, random.pick(["\n", "\r\n"])), 12);
  }
});

test("so do those of the examples", () => {
  const folder = path.join(root, "examples");
  for (const [i, name] of fs.readdirSync(folder).entries())
    if (name.endsWith(".json"))
      checkEdits(randomFrom(i), fs.readFileSync(path.join(folder, name), "utf8"), 10);
});

test("any value can take the place of any other", () => {
  for (let seed = 1; seed <= 500; seed++) {
    const random = randomFrom(seed);
    const [old, next] = [randomValue(random, 3), randomValue(random, 3)];
    assert.deepEqual(read(edited(untidy(random, { a: old }, "\n"), [["a"], next])), { a: next });
  }
});

test("a drag is one step, and one that ends where it began is none", () => {
  const document = createDocument('{"a": 1}');
  const drag = (...values) => {
    for (const [i, value] of values.entries())
      document.edit("drag", [{ path: ["a"], value }], i < values.length - 1);
  };
  drag(2, 3, 1);
  assert.equal(document.undoLabel.value, null);
  drag(2, 3, 4);
  drag(5, 5);
  document.undo();
  assert.equal(document.get(["a"]), 4);
  document.undo();
  assert.equal(document.text.value, '{"a": 1}');
  assert.equal(document.undoLabel.value, null);
});

test("a painted map takes one line, with no blanks", () => {
  const values = Array.from({ length: 5000 }, (_, i) => (i % 11) / 10);
  const text = edited('{\n  "pin": {"values": [0, 1]}\n}', [["pin", "values"], values]);
  assert.equal(text, `{\n  "pin": {"values": ${JSON.stringify(values)}}\n}`);
});

test("a text or an edit that is refused leaves the document as it was", () => {
  const document = createDocument('{"a": []}');
  assert.throws(() => document.open('{\n"a": 1\n"b": 2}', true), /line 3: comma expected/);
  assert.throws(() => document.open("[]", true), /a scene is an object/);
  const edits = [
    { path: ["b"], value: 1 },
    { path: ["a", 0], value: Number.NaN },
  ];
  assert.throws(() => document.edit("test", edits), /cannot hold NaN/);
  assert.equal(document.text.value, '{"a": []}');
});
