// Paths from the server's folder, with / between their parts.

export type FileKind = "scene" | "model" | "image" | "effect" | "animation" | "companion";

export const extensions: Record<FileKind, string[]> = {
  scene: ["json", "jsonc"],
  model: ["glb", "gltf", "vrm", "fbx", "obj", "dae", "x3d", "ply", "stl"],
  effect: ["psi", "plist", "pex"],
  animation: ["vrma"],
  image: ["png", "jpg", "jpeg", "webp", "tga", "bmp", "gif", "tif", "tiff", "psd"],
  companion: ["mtl", "bin", "ktx2"],
};

/** Empty, or ending in a slash. */
export const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);
export const nameOf = (path: string) => path.slice(folderOf(path).length);
export const withoutExtension = (path: string) => path.replace(/(?<=[^/])\.[^./]*$/, "");
export const stemOf = (path: string) => nameOf(withoutExtension(path));

export function kindOf(path: string) {
  const extension = path.slice(withoutExtension(path).length + 1).toLowerCase();
  return (Object.keys(extensions) as FileKind[]).find((at) => extensions[at].includes(extension));
}

/** "fox.glb" for 1, and then "fox-2.glb". */
export function numbered(path: string, count: number) {
  const start = withoutExtension(path);
  return count === 1 ? path : `${start}-${count}${path.slice(start.length)}`;
}

/** `path`, numbered if it must be. Letter case is ignored, as some disks ignore it. */
export function unusedName(path: string, taken: readonly string[]) {
  const names = new Set(taken.map((name) => name.toLowerCase()));
  let count = 1;
  while (names.has(numbered(path, count).toLowerCase())) count++;
  return numbered(path, count);
}

/** How the file at `from` names the one at `to`. */
export function referenceTo(to: string, from: string) {
  const [up, down] = [from.split("/").slice(0, -1), to.split("/")];
  let shared = 0;
  while (shared < up.length && shared < down.length - 1 && up[shared] === down[shared]) shared++;
  return "../".repeat(up.length - shared) + down.slice(shared).join("/");
}

export function sizeText(bytes: number) {
  return bytes >= 1e6 ? `${(bytes / 1e6).toFixed(1)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}
