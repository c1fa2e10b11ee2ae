// Calls the server. Its token is in the page's address, so every URL here is relative.
import { signal } from "@preact/signals";

export const isServerGone = signal(false);

export interface Progress {
  task: string;
  percent: number;
}

interface CallOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

const secondsBetweenChecks = 3;
const newline = 10;

export const sentence = (text: string) => `${text}${/[.?!]$/.test(text) ? "" : "."}`;

export const fileUrl = (path: string) => `file?path=${encodeURIComponent(path)}`;

async function isAnswering() {
  const response = await fetch("index.html").catch(() => null);
  await response?.body?.cancel();
  isServerGone.value = !response?.ok;
  return !isServerGone.value;
}

/** Returns what stops it. */
export function watchServer() {
  const timer = setInterval(isAnswering, 1000 * secondsBetweenChecks);
  return () => clearInterval(timer);
}

/** Lines of JSON: any of progress, and then the answer, which bytes may follow. */
async function readAnswer(response: Response, { onProgress }: CallOptions) {
  const reader = (response.body as ReadableStream<Uint8Array<ArrayBuffer>>).getReader();
  let parts: Uint8Array<ArrayBuffer>[] = [];
  let answer: { error?: string } | undefined;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    let rest = next.value;
    while (!answer && rest.includes(newline)) {
      const end = rest.indexOf(newline);
      const decoder = new TextDecoder();
      const pieces = [...parts, rest.subarray(0, end)];
      const line = JSON.parse(pieces.map((at) => decoder.decode(at, { stream: true })).join(""));
      if ("percent" in line) onProgress?.(line);
      else answer = line;
      parts = [];
      rest = rest.subarray(end + 1);
    }
    parts.push(rest);
  }
  if (!answer) throw new Error("Supple crashed on it. A file that it read may be damaged.");
  if (answer.error) throw new Error(sentence(answer.error));
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let size = 0;
  for (const part of parts) {
    bytes.set(part, size);
    size += part.length;
  }
  return { ...answer, bytes };
}

export async function call<Answer>(
  route: string,
  path: string | null,
  body: object = {},
  options: CallOptions = {},
): Promise<Answer & { bytes: Uint8Array<ArrayBuffer> }> {
  try {
    const response = await fetch(path ? `${route}?path=${encodeURIComponent(path)}` : route, {
      method: "POST",
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: options.signal,
    });
    if (!response.ok) throw new Error(sentence(`${path ?? route}: ${await response.text()}`));
    return (await readAnswer(response, options)) as Answer & { bytes: Uint8Array<ArrayBuffer> };
  } catch (error) {
    if (!(error instanceof TypeError) || options.signal?.aborted) throw error;
    throw new Error(
      (await isAnswering())
        ? `${path ?? route}: it could not be sent to the server.`
        : "The editor's server has stopped.",
    );
  }
}
