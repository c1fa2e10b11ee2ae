// The loader reads values in its own way. It must take the forms, ranges and defaults that the
// schema gives each key, and no others.
import assert from "node:assert/strict";
import test from "node:test";
import { startServer } from "../editor/server.mjs";
import { scratch } from "../support/supple.mjs";
import { files } from "./places.mjs";
import { probes } from "./probes.mjs";
import { faultsOf } from "./validator.mjs";

// How the loader words a fault that a schema can see. Others are of names, meshes and sums.
const ofStructure =
  /unknown key|is missing|needs one of|must be (an? |from|true|")|cannot have|must not be empty/;
const ofOtherKeys = /one for each vertex|from 0 to 16666.7 s/;

// Millions of vertices or contacts, which take seconds to make room for.
const isHuge = ({ at, value }) =>
  /(vertices|segments|subdivi\w+|count|max_\w+s)$/.test(at) &&
  [value].flat().some((x) => x > (/subdivi/.test(at) ? 4 : 4096));

const label = ({ at, value }) => `${at} = ${JSON.stringify(value).slice(0, 80)}`;

/** Through the editor's server, which loads a scene sooner than a new process does. */
async function startCooking(t) {
  const folder = scratch(t);
  for (const [name, content] of Object.entries(files)) folder.write(name, content);
  const server = await startServer(t, folder, ["scene.json"]);
  return async (scene) => {
    const { problems, size, bytes } = await server.call("cook", "scene.json", {
      text: JSON.stringify(scene),
    });
    return { loads: size > 0, bytes, messages: problems.map(({ message }) => message) };
  };
}

test("the schema and the loader agree on each key's forms and limits", async (t) => {
  const cook = await startCooking(t);
  const [faults, loaded] = [[], new Map()];
  for (const probe of probes()) {
    const isValid = !faultsOf(JSON.parse(JSON.stringify(probe.scene)));
    if (probe.same || (isValid && isHuge(probe))) continue;
    const { loads, messages } = await cook(probe.scene);
    loaded.set(probe.at, loaded.get(probe.at) || loads);
    const refusal = messages.find((said) => ofStructure.test(said) && !ofOtherKeys.test(said));
    if (!isValid && loads) faults.push(`${label(probe)}: only the schema refuses it`);
    if (isValid && !loads && refusal) faults.push(`${label(probe)}: ${refusal}`);
  }
  assert.deepEqual(faults, []);
  const neverLoaded = [...loaded.keys()].filter((at) => !loaded.get(at));
  assert.deepEqual(neverLoaded, [], "places.mjs needs a scene in which these keys load");
});

test("a key that is given its default changes no byte of the cooked scene", async (t) => {
  const cook = await startCooking(t);
  // One value for a whole life also links its ends, which are equal. Their `start` is tried.
  const links = /^emitter\.(size|color|alpha|spin|orbit\.radius)$/;
  const defaults = [...probes()].filter(({ at, same }) => same && !links.test(at));
  assert.ok(defaults.length > 200);
  const faults = [];
  for (const probe of defaults) {
    const [given, absent] = [await cook(probe.scene), await cook(probe.same)];
    if (!given.loads || !given.bytes.equals(absent.bytes)) faults.push(label(probe));
  }
  assert.deepEqual(faults, []);
});
