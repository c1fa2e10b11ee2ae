// What becomes of files that are dropped on the page.
import type { Editor } from "../editor.js";
import type { Path } from "../scene_document.js";
import { addToScene, itemsOf } from "./add_to_scene.js";
import { scenePath, type Upload, uploadTogether } from "./folder.js";
import { arrange } from "./incoming.js";
import { kindOf, nameOf, referenceTo } from "./paths.js";
import { choose } from "./prompts.js";
import type { Session } from "./session.js";

/** The selected node's mesh takes an image, and the selected or only avatar an animation. */
function findTaker({ document, selection }: Editor, path: string): Path | null {
  const [scene, selected] = [document.value.peek(), selection.peek()];
  const nodes = itemsOf(scene, "nodes");
  const chosen = nodes.find(({ name }) => selected.kind === "node" && name === selected.reference);
  if (kindOf(path) === "image")
    return chosen?.mesh ? ["nodes", nodes.indexOf(chosen), "texture"] : null;
  const avatars = [scene, ...nodes].filter((at) => /\.vrm$/i.test(String(at.model)) && !at.clips);
  const avatar = avatars.length === 1 ? avatars[0] : avatars.find((at) => at === chosen);
  if (!avatar) return null;
  return avatar === scene ? ["clip"] : ["nodes", nodes.indexOf(avatar), "clip"];
}

function apply(editor: Editor, path: string) {
  const taker = findTaker(editor, path);
  const value = referenceTo(path, scenePath.peek());
  if (taker) editor.document.edit(`Use ${nameOf(path)}`, [{ path: taker, value }]);
  const what = kindOf(path) === "image" ? "a texture or a map" : "an avatar's clip";
  editor.say(
    "note",
    taker
      ? `${path} is now the ${taker.at(-1)}.`
      : `Copied ${path}. You can now choose it as ${what}.`,
  );
}

export async function receive(session: Session, dropped: readonly Upload[]) {
  const files = await arrange(dropped, ["scene", "model", "effect", "animation", "image"]);
  const [name, kind] = [nameOf(files[0].path), kindOf(files[0].path)];
  const mayJoin = (kind === "model" || kind === "effect") && !session.showsStart.peek();
  const choice = mayJoin
    ? await choose(`Where does ${name} go?`, "Either way, it is copied to the scene's folder.", [
        "Start a new scene",
        "Add to this scene",
      ])
    : "Open";
  if (!choice) return;
  const path = await session.during(`Copying ${name}`, uploadTogether(files));
  if (kind === "image" || kind === "animation") apply(session.editor, path);
  else if (choice === "Add to this scene")
    await session.during(`Reading ${name}`, addToScene(session.editor, path));
  else await session.open(path);
}
