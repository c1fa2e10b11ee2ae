// Some warnings come only as a scene runs, so `supple check` cannot vouch for the examples.
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { root, scratch } from "../support/supple.mjs";
import { assertMessages } from "./fixtures.mjs";

const examples = path.join(root, "examples");
for (const name of fs.readdirSync(examples).filter((file) => file.endsWith(".json")))
  test(`${name} bakes without a warning`, (t) => {
    const { stderr } = scratch(t).ok("bake", path.join(examples, name), "-o", "out.glb");
    assertMessages(stderr, "warning", []);
  });
