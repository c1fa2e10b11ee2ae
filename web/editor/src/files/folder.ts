// The files on the server, and where the open scene is among them.
import { signal } from "@preact/signals";
import type { Editor } from "../editor.js";
import type { Problem } from "../server.js";
import { call, sentence } from "./client.js";
import { type FileKind, folderOf, nameOf, numbered, stemOf, unusedName } from "./paths.js";

export interface FolderFile {
  path: string;
  kind: FileKind;
  size: number;
  /** Seconds since 1970. */
  modified: number;
}

interface Opened {
  text: string;
  /** Only a scene has one. */
  stamp?: string;
  problems: Problem[];
}

/** A file on its way to the server. */
export interface Upload {
  path: string;
  content: Blob;
}

export const untitled = "untitled.json";
const largestUploadMiB = 512;

/** Where the scene is or will be saved. The files that it names are sought from there. */
export const scenePath = signal(untitled);

export async function listFiles() {
  const { files } = await call<{ files: FolderFile[] }>("list", null);
  return files.sort((a, b) => a.path.localeCompare(b.path));
}

export async function unusedPath(path: string) {
  const taken = (await listFiles()).map((file) => file.path);
  return unusedName(path, taken);
}

/** A model or an effect comes as a scene, which names it from where `scene` is. */
export async function readScene(editor: Editor, path: string, scene?: string) {
  const opened = await call<Opened>("open", path, { scene });
  for (const { severity, message } of opened.problems) editor.say(severity, sentence(message));
  return opened;
}

/** False if another file is there. */
async function put(path: string, content: Blob) {
  if (content.size > largestUploadMiB * 2 ** 20)
    throw new Error(`${nameOf(path)}: it is larger than the limit of ${largestUploadMiB} MiB.`);
  return !(await call<{ conflict?: true }>("upload", path, content)).conflict;
}

/** Returns its path, which is numbered if another file has that name. */
export async function upload({ path, content }: Upload) {
  let count = 1;
  while (!(await put(numbered(path, count), content))) count++;
  return numbered(path, count);
}

async function putAll(folder: string, files: readonly Upload[]) {
  for (const { path, content } of files) if (!(await put(folder + path, content))) return false;
  return true;
}

/**
 * Copies files to the scene's folder, and returns the path of the first. Several name each other,
 * so they keep their names, in a folder of their own.
 */
export async function uploadTogether(files: readonly Upload[]) {
  const [first] = files;
  const beside = folderOf(scenePath.peek());
  if (files.length === 1) return upload({ ...first, path: beside + nameOf(first.path) });
  for (let count = 1; ; count++) {
    const folder = `${beside}${stemOf(first.path)}${count > 1 ? `-${count}` : ""}/`;
    if (await putAll(folder, files)) return folder + first.path;
  }
}
