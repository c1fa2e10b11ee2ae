import path from "node:path";
import { build } from "esbuild";
import { root } from "../support/supple.mjs";

/** All that these modules of web/editor/src export. They must need no page and no wasm. */
export async function importSources(...names) {
  const contents = names.map((name) => `export * from "./${name}.ts";`).join("\n");
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: path.join(root, "web/editor/src") },
    bundle: true,
    format: "esm",
    write: false,
  });
  return import(
    `data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`
  );
}
