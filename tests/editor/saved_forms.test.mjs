// The page takes scenes as other editors and systems leave them.
import assert from "node:assert/strict";
import test from "node:test";
import { importSources } from "./sources.mjs";

const { createDocument, arrange } = await importSources("document/document", "files/incoming");

test("no-break spaces are spaces outside strings, and survive an edit", () => {
  const text = '{\n\u00a0\u00a0"model":\u00a0"a\u00a0b.glb", // 5"\n\u00a0\u00a0"fps": 30\n}';
  const document = createDocument(text);
  assert.equal(document.get(["model"]), "a\u00a0b.glb");
  document.edit("test", [{ path: ["fps"], value: 24 }]);
  assert.equal(document.text.value, text.replace("30", "24"));
});

test("files dropped with a scene from Windows go where it looks for them", async () => {
  const text = `\ufeff${JSON.stringify({ model: ".\\Models\\ÉTÉ.GLB", a: "C:\\art\\b.png" })}`;
  const model = "été.glb".normalize("NFD");
  const utf16 = () => Buffer.from(text, "utf16le");
  for (const bytes of [Buffer.from(text), utf16(), utf16().swap16()]) {
    const files = [model, "b.png", "s.json"].map((path) => ({ path, content: new Blob([bytes]) }));
    assert.deepEqual(
      (await arrange(files, ["scene"])).map(({ path }) => path),
      ["s.json", `Models/${model}`, "b.png"],
    );
  }
});
