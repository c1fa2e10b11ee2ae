import { asList, asObject, type JsonObject } from "../document/json.js";
import { parse } from "../document/parse.js";
import type { Editor } from "../editor.js";
import type { Edit } from "../scene_document.js";
import { readScene, scenePath } from "./folder.js";
import { kindOf, nameOf, unusedName } from "./paths.js";
import { pickPath } from "./pick_file.js";

export const itemsOf = (scene: JsonObject, list: string) => asList(scene[list]).map(asObject);

/** Takes all but the floor from the scene that the server makes for a model or an effect. */
export async function addToScene(editor: Editor, path: string) {
  const { document, selection, simulation } = editor;
  const made = asObject(parse((await readScene(editor, path, scenePath.peek())).text));
  const scene = document.value.peek();
  const lists = ["nodes", "chains", "emitters"];
  const taken = [
    ...Object.keys(scene).flatMap((list) => itemsOf(scene, list).map(({ name }) => String(name))),
    ...(simulation.current.peek()?.cooked.nodes.map(({ reference }) => reference) ?? []),
  ];
  const edits: Edit[] = lists.flatMap((list) =>
    itemsOf(made, list).map((item, i) => {
      for (const key of ["name", "node"])
        if (key in item) item[key] = unusedName(String(item[key]), taken);
      return { path: [list, asList(scene[list]).length + i], value: item };
    }),
  );
  document.edit(`Add ${nameOf(path)}`, edits);
  selection.value =
    kindOf(path) === "model"
      ? { kind: "node", reference: String(asObject(edits[0].value).name) }
      : { kind: "item", path: edits[edits.length - 1].path };
}

/** Asks for one, and stands it on the floor. */
export async function addModel(editor: Editor) {
  const path = await pickPath("model");
  if (path) await addToScene(editor, path).catch(({ message }) => editor.say("error", message));
}
