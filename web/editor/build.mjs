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

fs.rmSync(here("dist"), { recursive: true, force: true });
await build({
  entryPoints: [here("src/main.tsx"), here("src/simulation/hash_worker.ts")],
  entryNames: "[name]",
  outdir: here("dist"),
  bundle: true,
  format: "esm",
  target: "es2023",
  minify: true,
  sourcemap: true,
  logLevel: "warning",
});
copy("../package/dist/supple.wasm", "supple.wasm");
copyGallery();
copy("index.html", "index.html"); // last, since the command takes it to mean that all is there
