// Whatever the editor saves, it opens again.
import assert from "node:assert/strict";
import test from "node:test";
import { scratch } from "../support/supple.mjs";
import { startServer } from "./server.mjs";

test("a scene at the limit saves and opens, and one past it does neither", async (t) => {
  const files = scratch(t);
  const server = await startServer(t, files);
  const text = '{"supple": 1}'.padEnd(32 << 20, "\n"); // each takes two bytes in a request
  const { stamp } = await server.call("save", "large.json", { text });
  const opened = await server.call("open", "large.json");
  assert.ok(opened.text === text);
  assert.equal(opened.stamp, stamp);

  const tooLong = `${text} `;
  const refused = await server.call("save", "large.json", { text: tooLong, stamp });
  assert.match(refused.error, /at most 32 MiB/);
  assert.equal(files.bytes("large.json").length, text.length);
  assert.match((await server.call("open", files.write("b.json", tooLong))).error, /at most 32 MiB/);
});
