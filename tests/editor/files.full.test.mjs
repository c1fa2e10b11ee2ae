// Opening, dropping, saving and exporting, with the mouse and the keyboard.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { pexText } from "../cli/effect_files.mjs";
import { openBrowser } from "../shaders/browser.mjs";
import { scratch } from "../support/supple.mjs";
import { cloth, material, sceneOf, slowScene, texturedTriangle } from "./fixtures.mjs";
import { dropFiles, example, openEditor, save } from "./harness.mjs";

const click = (page, name) => page.getByRole("button", { name, exact: true }).last().click();
const dialog = (page, name) => page.getByRole("dialog", { name });
const shows = (page, name) => page.locator(".scene-name", { hasText: name }).waitFor();
const still = sceneOf({ duration: 0.1, colliders: [{ plane: {} }] });

/** An edit that needs no panel. */
async function addFiles(page, paths = [example("models/star.obj")]) {
  await dropFiles(page, paths);
  await click(page, "Add to this scene");
  await page.waitForFunction(() => document.title.startsWith("•"));
}

test("the editor's files", async (t) => {
  const browser = await openBrowser(t);
  const open = (t, text = still) =>
    openEditor(t, { browser, write: { "a.json": text }, open: "a.json" });

  await t.test("an example brings its model, past one of the same name, and saves", async (t) => {
    const write = { "models/traveller.glb": "another", "cape.json": still };
    const { page, files } = await openEditor(t, { browser, write });
    await click(page, "Cape");
    await shows(page, "cape-2.json");
    await save(page);
    assert.equal(files.text("models/traveller.glb"), "another");
    assert.equal(files.text("cape.json"), still);
    const hashOf = (scene) => files.bake(scene, "--duration", 0.2).report.hash;
    assert.equal(hashOf("cape-2.json"), hashOf(example("cape.json")));
    await page.reload();
    await shows(page, "cape-2.json");
  });

  await t.test("an empty scene is named at its first save", async (t) => {
    const { page, files } = await openEditor(t, { browser, write: { "taken.json": still } });
    await click(page, "Empty scene");
    await shows(page, "untitled.json");
    await page.keyboard.press("Control+s");
    await dialog(page, "Save the scene as").waitFor();
    await page.keyboard.type("taken\n");
    await dialog(page, "taken.json already exists").waitFor();
    await click(page, "Save as…");
    await dialog(page, "Save the scene as").waitFor();
    await page.keyboard.type("my scene\n");
    await shows(page, "my scene.json");
    files.ok("check", "my scene.json");
    assert.equal(files.text("taken.json"), still);
  });

  await t.test("a model is dropped with its companions, twice, and each is added", async (t) => {
    const { page, files } = await open(t);
    const from = scratch(t);
    from.write("sail.obj", texturedTriangle("sail.mtl"));
    from.write("sail.mtl", material("paint.png"));
    from.write("paint.png", fs.readFileSync(example("models/butterfly.png")));
    for (let count = 0; count < 2; count++) {
      await addFiles(
        page,
        from.files().map((name) => from.path(name)),
      );
      await save(page);
    }
    const { nodes } = files.json("a.json");
    assert.deepEqual(
      nodes.map(({ model }) => model),
      ["sail/sail.obj", "sail/sail.obj"],
    );
    assert.notEqual(nodes[0].name, nodes[1].name);
    files.ok("cook", "a.json", "-o", "a.sup");
    assert.deepEqual(files.bytes("a.0.png"), from.bytes("paint.png"));
  });

  await t.test("a scene is dropped with its model, which goes where it is sought", async (t) => {
    const { page, files } = await openEditor(t, { browser });
    await dropFiles(page, [example("models/helix.obj"), example("coil.json")]);
    await shows(page, "coil.json");
    files.ok("check", "coil/coil.json");
  });

  await t.test("a file that cannot be read, or a change of mind, leaves the scene", async (t) => {
    const { page, files } = await open(t);
    await addFiles(page);
    files.write("broken.glb", "not a model");
    files.write("b.json", still);
    await page.keyboard.press("Control+o");
    await click(page, "broken.glb");
    await page.locator(".toast.error", { hasText: "broken.glb" }).waitFor();
    await click(page, "b.json");
    await dialog(page, "Save the changes to a.json?").waitFor();
    await click(page, "Cancel");
    assert.equal(await page.title(), "• a.json – Supple");
    await click(page, "b.json");
    await dialog(page, "Save the changes")
      .getByRole("button", { name: "Save", exact: true })
      .click();
    await shows(page, "b.json");
    assert.equal(files.json("a.json").nodes[0].model, "star.obj");
  });

  await t.test("a change on disk is overwritten only when the artist says so", async (t) => {
    const { page, files } = await open(t);
    await addFiles(page);
    const theirs = sceneOf({ fps: 24 });
    files.write("a.json", theirs);
    for (const choice of ["Cancel", "Overwrite"]) {
      await page.keyboard.press("Control+s");
      await dialog(page, "a.json has changed on disk").waitFor();
      assert.equal(files.text("a.json"), theirs);
      await click(page, choice);
    }
    await page.locator(".scene-name small").waitFor({ state: "detached" });
    assert.equal(files.json("a.json").nodes.length, 1);

    files.write("a.json", theirs);
    await addFiles(page);
    await page.keyboard.press("Control+s");
    await click(page, "Reload");
    await page.locator(".scene-name small").waitFor({ state: "detached" });
    await save(page);
    assert.equal(files.text("a.json"), theirs);
  });

  await t.test("a save that would drop a comment asks first", async (t) => {
    const text = '// kept\n{"supple": 1, "colliders": [{/* the floor */ "plane": {}}]}';
    const { page, files } = await open(t, text);
    await page.evaluate(() => editor.document.edit("Remove", [{ path: ["colliders", 0] }]));
    await page.keyboard.press("Control+s");
    await dialog(page, "Saving drops a comment").getByText("/* the floor */").waitFor();
    assert.equal(files.text("a.json"), text);
    await click(page, "Save anyway");
    await page.locator(".scene-name small").waitFor({ state: "detached" });
    assert.match(files.text("a.json"), /^\/\/ kept\n[^/]*$/);
  });

  await t.test("a panel takes a model from the folder, or from the computer", async (t) => {
    const write = { "scenes/a.json": still, "tall.obj": "v 0 0 0\nv 40 0 0\nv 0 180 0\nf 1 2 3\n" };
    const { page, files } = await openEditor(t, { browser, write });
    await click(page, "scenes/a.json");
    await shows(page, "a.json");
    const askForModel = async () => {
      await click(page, "Add");
      await page.getByRole("menuitem", { name: "Model…" }).click();
    };
    const hasNodes = (count) =>
      page.waitForFunction((count) => editor.document.get(["nodes"])?.length === count, count);
    await askForModel();
    await click(page, "tall.obj");
    await hasNodes(1);
    await askForModel();
    const chooser = page.waitForEvent("filechooser");
    await click(page, "From this computer…");
    await (await chooser).setFiles(example("models/star.obj"));
    await hasNodes(2);
    await save(page);
    const added = files.json("scenes/a.json").nodes.map(({ model, scale }) => [model, scale]);
    assert.deepEqual(added, [
      ["../tall.obj", 0.01],
      ["star.obj", undefined],
    ]);
    files.ok("check", "scenes/a.json");
  });

  await t.test("an effect is added to the open scene", async (t) => {
    const { page, files } = await open(t);
    const from = scratch(t);
    const effect = pexText({ maxParticles: 9, particleLifespan: 1, duration: -1 });
    await addFiles(page, [from.path(from.write("sparks.pex", effect))]);
    await save(page);
    assert.equal(files.json("a.json").emitters[0].name, "sparks");
    files.ok("check", "a.json");
  });

  await t.test("leaving with unsaved work asks, and a lost server is told of", async (t) => {
    const { page, server } = await open(t);
    await addFiles(page);
    const asked = page.waitForEvent("dialog");
    await page.evaluate(() => setTimeout(() => location.reload()));
    assert.equal((await asked).type(), "beforeunload");
    await (await asked).dismiss();
    await server.stop();
    await page.getByRole("alert").filter({ hasText: "server has stopped" }).waitFor();
    const download = page.waitForEvent("download");
    await click(page, "Download the scene");
    assert.match(fs.readFileSync(await (await download).path(), "utf8"), /star.obj/);
  });

  await t.test("an export takes its options, downloads, and asks before it replaces", async (t) => {
    const { page, files } = await open(t, cloth());
    await page.keyboard.press("Control+e");
    await click(page, "Point cache .pc2");
    await dialog(page, "Export").getByLabel("Frame rate").fill("20");
    await click(page, "Export");
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download" }).click();
    files.ok("bake", "a.json", "--fps", 20, "-o", "wanted.pc2");
    assert.deepEqual(fs.readFileSync(await (await download).path()), files.bytes("wanted.pc2"));
    await dialog(page, "Export").getByLabel("Frame rate").fill("40");
    await click(page, "Export");
    await page.getByText("a file of that name already").waitFor();
    assert.deepEqual(files.bytes("exports/a.pc2"), files.bytes("wanted.pc2"));
    await click(page, "Replace");
    await page.getByRole("link", { name: "Download" }).waitFor();
    assert.equal(files.bytes("exports/a.pc2").readInt32LE(28), 5); // frames in 0.1 s
  });

  await t.test("a long export shows its progress, and is cancelled", async (t) => {
    const { page, files } = await open(t, slowScene);
    await click(page, "Export");
    await click(page, "Table .csv");
    await click(page, "Export");
    await dialog(page, "Export").getByText("Simulating").waitFor();
    await click(page, "Cancel");
    await page.getByText("Cancelled").waitFor();
    while (fs.readdirSync(files.path("exports")).length > 0) await page.waitForTimeout(20);
  });
});
