// Starts `supple edit` for a test, and calls it as the page does.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";

class Server {
  constructor(child, address, ended) {
    this.child = child;
    this.address = address;
    this.url = new URL(address);
    this.ended = ended;
  }

  /** `path` is sent as it is, after the token unless it starts with a slash. */
  request(method, path, headers = {}) {
    const { hostname, port, pathname } = this.url;
    const whole = path.startsWith("/") ? path : pathname + path;
    return http.request({ hostname, port, method, path: whole, headers, agent: false });
  }

  /** Gives the response's `status`, `headers`, `bytes` and `text`. */
  async send(method, path, { headers, body } = {}) {
    const [response] = await once(this.request(method, path, headers).end(body), "response");
    const parts = [];
    for await (const part of response) parts.push(part);
    const bytes = Buffer.concat(parts);
    return { status: response.statusCode, headers: response.headers, bytes, text: String(bytes) };
  }

  /** Gives the answer, with the lines of `progress` before it and the `bytes` after it. */
  async call(route, path, content = {}) {
    const body = content instanceof Uint8Array ? content : JSON.stringify(content);
    const query = path ? `?path=${encodeURIComponent(path)}` : "";
    let { status, bytes } = await this.send("POST", route + query, { body });
    assert.equal(status, 200, String(bytes));
    for (const progress = []; ; ) {
      const end = bytes.indexOf("\n");
      const line = JSON.parse(bytes.subarray(0, end));
      bytes = bytes.subarray(end + 1);
      if (!("percent" in line)) return { ...line, progress, bytes };
      progress.push(line);
    }
  }

  /** As Ctrl-C does. */
  stop() {
    this.child.kill("SIGINT");
    return this.ended;
  }
}

/**
 * Runs `supple edit ARGS` in a folder from `scratch`, until the node:test context `t` ends. With a
 * `browser`, that program is opened.
 */
export async function startServer(t, files, args = [], browser = undefined) {
  const child = spawn(files.command, ["edit", ...(browser ? [] : ["--no-open"]), ...args], {
    cwd: files.folder,
    env: { ...process.env, BROWSER: browser },
  });
  let said = "";
  child.stderr.on("data", (text) => {
    said += text;
  });
  const ended = once(child, "close");
  t.after(async () => {
    child.kill("SIGINT");
    const [status] = await ended;
    assert.doesNotMatch(said, /Sanitizer|runtime error/);
    assert.equal(status, 0, said);
  });
  const [address] = await Promise.race([once(child.stdout, "data"), ended]);
  assert.match(String(address), /^http:/, said);
  return new Server(child, String(address).trim(), ended);
}
