// Files from the artist's computer, as they are dropped or chosen.
import type { Upload } from "./folder.js";
import { extensions, type FileKind, folderOf, kindOf, nameOf } from "./paths.js";

const mostFiles = 500;

async function gather(entry: FileSystemEntry, found: Upload[]) {
  if (entry.name.startsWith(".")) return;
  if (found.length > mostFiles) throw new Error(`Drop at most ${mostFiles} files at once.`);
  if (entry.isFile) {
    const content = await new Promise<File>((...ends) =>
      (entry as FileSystemFileEntry).file(...ends),
    );
    found.push({ path: entry.fullPath.slice(1), content });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const readSome = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
  for (let some = await readSome(); some.length > 0; some = await readSome())
    for (const child of some) await gather(child, found);
}

const asUploads = (files: Iterable<File>) =>
  [...files].map((content): Upload => ({ path: content.name, content }));

/** With all that is in any folders. */
export async function droppedFiles(transfer: DataTransfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const found = entries.length > 0 ? [] : asUploads(transfer.files);
  for (const entry of entries) await gather(entry, found);
  return found;
}

/** Opens the browser's own dialog. */
export function browse(kinds: readonly FileKind[]) {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.accept = kinds.flatMap((kind) => extensions[kind].map((at) => `.${at}`)).join();
  return new Promise<Upload[]>((resolve) => {
    input.onchange = input.oncancel = () => resolve(asUploads(input.files ?? []));
    input.click();
  });
}

async function textOf(content: Blob) {
  const bytes = new Uint8Array(await content.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]];
  return new TextDecoder(encoding).decode(bytes);
}

const caseless = (name: string) => name.normalize().toLowerCase();

/** Loose files go where the scene looks for them, such as in "models/". */
async function placeAsNamed(scene: Upload, others: Upload[]) {
  const text = (await textOf(scene.content)).replaceAll("\\\\", "/");
  const strings = [...text.matchAll(/"(?:\.\/)?([^"\n.\\/:][^"\n\\:]{0,250})"/g)];
  const named = strings.map(([, path]) => path).filter((path) => !path.includes("/."));
  return others.map(({ path, content }) => {
    const place = named.find((at) => caseless(nameOf(at)) === caseless(path));
    return { path: folderOf(place ?? "") + path, content };
  });
}

/** Those that Supple uses. The first is of the earliest of `kinds`, and the rest go with it. */
export async function arrange(files: readonly Upload[], kinds: readonly FileKind[]) {
  const usable = files.filter(({ path }) => kindOf(path));
  const [main] = kinds.flatMap((kind) => usable.filter(({ path }) => kindOf(path) === kind));
  if (!main) {
    const wanted = kinds.flatMap((kind) => extensions[kind]).join(", .");
    throw new Error(`${files[0]?.path ?? "That"} cannot be used here. Give one of .${wanted}.`);
  }
  const top = main.path.slice(0, main.path.indexOf("/") + 1);
  const start = usable.every(({ path }) => path.startsWith(top)) ? top.length : 0;
  const [first, ...others] = [main, ...usable.filter((file) => file !== main)].map((file) => ({
    ...file,
    path: file.path.slice(start),
  }));
  const isLooseScene = kindOf(first.path) === "scene" && !folderOf(first.path);
  return [first, ...(isLooseScene ? await placeAsNamed(first, others) : others)];
}
