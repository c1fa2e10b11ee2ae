// Usage: node examples/web/serve.mjs [PORT], after `make web` and `make`.
// Serves this page on this machine alone, and cooks each example when it is asked for.
import { execFile } from "node:child_process";
import fs from "node:fs/promises";
import http from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const inProject = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

/** `command` is supple, `cooked` a folder for its files, and `mounts` more folders by their URLs. */
export async function serve({ command, cooked, port = 0, mounts = {} }) {
  const examples = (await fs.readdir(inProject("examples"))).filter((name) => /\.json$/.test(name));
  const names = examples.map((name) => path.parse(name).name);
  const folders = Object.entries({
    ...mounts,
    "/scenes/": cooked,
    "/supple/": inProject("web/package/dist"),
    "/three/": inProject("node_modules/three"),
    "/": inProject("examples/web"),
  });

  async function contentOf(route) {
    if (route === "/scenes/") return JSON.stringify(names);
    const [prefix, folder] = folders.find(([prefix]) => route.startsWith(prefix));
    const file = path.join(folder, path.join("/", route.slice(prefix.length) || "index.html"));
    const name = names.find((name) => route === `/scenes/${name}/${name}.sup`);
    if (name) {
      await fs.mkdir(path.dirname(file), { recursive: true });
      await promisify(execFile)(command, ["cook", inProject(`examples/${name}.json`), "-o", file]);
    }
    return fs.readFile(file);
  }

  const server = http.createServer(async (request, response) => {
    try {
      const route = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
      const content = await contentOf(route);
      const type = types[route === "/" ? ".html" : path.extname(route)];
      response.writeHead(200, { "Content-Type": type ?? "application/octet-stream" }).end(content);
    } catch (problem) {
      response.writeHead(404, { "Content-Type": "text/plain" }).end(problem.stderr || "Not found");
    }
  });
  await new Promise((listening) => server.listen(port, "127.0.0.1", listening));
  return { server, url: `http://127.0.0.1:${server.address().port}/` };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [command, cooked] = ["build/supple", "build/web-example"].map(inProject);
  const { url } = await serve({ command, cooked, port: Number(process.argv[2] ?? 0) });
  console.log(`Open ${url} and press Ctrl-C when you are done.`);
}
