// A file in compat/ records what programs may rely on, as lines of "NAME: VALUE".
//
// A value may never change, with four exceptions. "from N" may fall, "up to N" may rise, "A..B" may
// widen, and a list joined by " | " may gain items.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { root } from "../support/supple.mjs";

function covers(item, earlier) {
  if (item === earlier) return true;
  const [is, was] = [item, earlier].map((text) => text.split(/(-?[\w.-]+)\.\.(-?[\w.-]+)/));
  const holds = [(a, b) => a === b, (a, b) => +a <= +b, (a, b) => +a >= +b];
  return is.length === was.length && is.every((part, i) => holds[i % 3](part, was[i]));
}

function keeps(before, now) {
  const [was, is] = [before, now].map((value) => value.match(/^(from|up to) (\S+)$/));
  if (was && was[1] === is?.[1])
    return was[1] === "from" ? Number(is[2]) <= Number(was[2]) : Number(is[2]) >= Number(was[2]);
  const items = now.split(" | ");
  return (
    before === "" || before.split(" | ").every((old) => items.some((item) => covers(item, old)))
  );
}

/** What `now` no longer gives of `recorded`. Each maps names to values. */
export function breaks(recorded, now) {
  return [...recorded].flatMap(([name, before]) => {
    if (!now.has(name)) return `${name} is gone`;
    return keeps(before, now.get(name)) ? [] : `${name} was "${before}" and is "${now.get(name)}"`;
  });
}

const toText = (entries) =>
  [...entries]
    .map(([name, value]) => `${`${name}: ${value}`.trimEnd()}\n`)
    .sort()
    .join("");

export function readRecord(name) {
  const text = fs.readFileSync(path.join(root, "compat", name), "utf8");
  return new Map([...text.matchAll(/^(.*?):(?: (.*))?$/gm)].map((m) => [m[1], m[2] ?? ""]));
}

/** Fails if `now` breaks compat/NAME, or holds more. UPDATE_COMPAT=1 records the more. */
export function assertCompatible(name, now) {
  const file = path.join(root, "compat", name);
  const recorded = readRecord(name);
  assert.deepEqual(breaks(recorded, now), [], `this breaks programs that rely on compat/${name}`);
  if (process.env.UPDATE_COMPAT) return fs.writeFileSync(file, toText(now));
  const added = [...now].filter(([name, value]) => recorded.get(name) !== value);
  assert.equal(toText(added), "", "if these are meant to last, run again with UPDATE_COMPAT=1");
}
