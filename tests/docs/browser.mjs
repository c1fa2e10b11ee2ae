// Lets the manual's scripts for a browser run in Node: `fetch` reads from the working folder.
import fs from "node:fs";

globalThis.Request = class {
  constructor(url) {
    this.url = url;
  }
};
globalThis.ProgressEvent = class {};
globalThis.fetch = async (from) => new Response(fs.readFileSync(from.url ?? from));
