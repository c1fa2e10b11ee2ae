// Bundles the page into dist, with the wasm and the gallery. The npm package is built first.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

function copy(from, to) {
  fs.mkdirSync(path.dirname(here(`dist/${to}`)), { recursive: true });
  fs.copyFileSync(here(from), here(`dist/${to}`));
}

function copyGallery() {
  for (const name of fs.readdirSync(here("gallery"))) {
    if (!name.endsWith(".webp")) continue;
    const scene = name.replace(/webp$/, "json");
    copy(`gallery/${name}`, `gallery/${name}`);
    copy(`../../examples/${scene}`, `gallery/${scene}`);
    const text = fs.readFileSync(here(`../../examples/${scene}`), "utf8");
    for (const [, model] of text.matchAll(/"(models\/[^"]+)"/g))
      copy(`../../examples/${model}`, `gallery/${model}`);
  }
}

// The licences of the bundled packages ask for their notices to go with them.
function writeNotices(inputs) {
  const folders = inputs.flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const licence = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    const text = fs.readFileSync(path.join(folder, licence), "utf8");
    return `==== ${folder.split("node_modules/").at(-1)} ====\n\n${text.trim()}\n`;
  });
  fs.writeFileSync(here("dist/NOTICES.txt"), notices.join("\n"));
}

fs.rmSync(here("dist"), { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: [here("src/main.tsx"), here("src/simulation/hash_worker.ts")],
  entryNames: "[name]",
  outdir: here("dist"),
  bundle: true,
  format: "esm",
  target: "es2023",
  minify: true,
  sourcemap: true,
  metafile: true,
  logLevel: "warning",
});
copy("../package/dist/supple.wasm", "supple.wasm");
writeNotices(Object.keys(metafile.inputs));
copyGallery();
copy("index.html", "index.html"); // last, since the command takes it to mean that all is there
