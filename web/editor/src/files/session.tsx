// Opens and saves the scene. Whatever fails or is cancelled leaves the open one as it was.
import { batch, signal } from "@preact/signals";
import { parse } from "../document/parse.js";
import type { Editor } from "../editor.js";
import { call, sentence } from "./client.js";
import { readScene, scenePath, untitled, unusedPath } from "./folder.js";
import { folderOf, kindOf, nameOf, stemOf, withoutExtension } from "./paths.js";
import { askForName, choose } from "./prompts.js";

const emptyScene = `{
  "supple": 1,
  "colliders": [{"name": "floor", "plane": {}}]
}
`;
const mostCommentsShown = 6;

export class Session {
  readonly editor: Editor;
  /** The server's, from the root of its disk. */
  readonly folder = signal("");
  /** Of the file as it was last opened or saved; null if there is none yet. */
  readonly stamp = signal<string | null>(null);
  readonly hasScene = signal(false);
  readonly showsStart = signal(false);
  /** What the artist is waiting for. */
  readonly task = signal<string | null>(null);
  #saving = Promise.resolve(true);

  constructor(editor: Editor) {
    this.editor = editor;
  }

  /** Tells the artist of its failure. */
  attempt(action: () => Promise<unknown>) {
    action().catch((error: Error) => this.editor.say("error", error.message));
  }

  async during<Result>(task: string, work: Promise<Result>) {
    this.task.value = task;
    try {
      return await work;
    } finally {
      this.task.value = null;
    }
  }

  /** Opens what the page had before it was reloaded, or else what the command line names. */
  async start() {
    try {
      const site = await call<{ folder: string; file: string | null; exists: boolean }>(
        "start",
        null,
      );
      this.folder.value = site.folder;
      const reloaded = decodeURIComponent(location.hash.slice(1));
      if (reloaded) await this.open(reloaded);
      else if (site.file && site.exists) await this.open(site.file);
      else if (site.file) this.#show(site.file, emptyScene, null);
    } finally {
      this.showsStart.value = !this.hasScene.value;
    }
  }

  #remember(path: string, stamp: string | null) {
    scenePath.value = path;
    this.stamp.value = stamp;
    history.replaceState(null, "", stamp ? `#${encodeURIComponent(path)}` : location.pathname);
  }

  #show(path: string, text: string, stamp: string | null) {
    try {
      parse(text);
    } catch (error) {
      throw new Error(sentence(`${path}: ${(error as Error).message}`));
    }
    batch(() => {
      this.#remember(path, stamp);
      this.editor.selection.value = { kind: "world" };
      this.editor.tool.value = { kind: "select" };
      this.editor.document.open(text, true);
      this.hasScene.value = true;
      this.showsStart.value = false;
    });
  }

  /** Whether the artist agrees to leave the open scene. */
  async mayLeave() {
    if (!this.hasScene.peek() || !this.editor.document.isDirty.peek()) return true;
    const choice = await choose(
      `Save the changes to ${nameOf(scenePath.peek())}?`,
      "They will be lost if you do not.",
      ["Don't save", "Save"],
    );
    return choice === "Save" ? this.save() : choice !== null;
  }

  #read(path: string) {
    return this.during(`Reading ${nameOf(path)}`, readScene(this.editor, path));
  }

  async open(path: string) {
    const hadChanges = this.editor.document.isDirty.peek();
    let { text, stamp } = await this.#read(path);
    if (!(await this.mayLeave())) return;
    if (hadChanges && stamp) ({ text, stamp } = await this.#read(path)); // it may just have been saved
    if (stamp) this.#show(path, text, stamp);
    else await this.begin(`${withoutExtension(path)}.json`, text);
  }

  /** Starts a scene that has no file yet, without asking. */
  async begin(path: string, text: string) {
    this.#show(await unusedPath(path), text, null);
  }

  async openEmpty() {
    if (await this.mayLeave()) await this.begin(untitled, emptyScene);
  }

  /** Resolves to whether it was saved. */
  save() {
    return this.#inTurn(() => {
      const [path, stamp] = [scenePath.peek(), this.stamp.peek()];
      const lacksName = !stamp && path.startsWith(stemOf(untitled));
      return lacksName ? this.#saveAs() : this.#saveOver();
    });
  }

  saveAs() {
    return this.#inTurn(() => this.#saveAs());
  }

  /** A save needs the stamp that the one before it left. */
  #inTurn(save: () => Promise<boolean>) {
    this.#saving = this.#saving.then(save, save);
    return this.#saving;
  }

  /** In the same folder, where the files that it names are still found. */
  async #saveAs(): Promise<boolean> {
    const name = await askForName(stemOf(scenePath.peek()));
    if (!name) return false;
    const path = folderOf(scenePath.peek()) + (kindOf(name) === "scene" ? name : `${name}.json`);
    return path === scenePath.peek() ? this.#saveOver() : this.#write(path, null);
  }

  async #saveOver() {
    const lost = this.editor.document.lostComments.peek();
    const stamp = this.stamp.peek();
    if (!stamp || lost.length === 0) return this.#write(scenePath.peek(), stamp);
    const body = (
      <>
        What {lost.length === 1 ? "it was" : "they were"} written beside has been removed or
        replaced.
        <pre>{lost.slice(0, mostCommentsShown).join("\n")}</pre>
      </>
    );
    const count = lost.length === 1 ? "a comment" : `${lost.length} comments`;
    const choice = await choose(`Saving drops ${count}`, body, ["Save as…", "Save anyway"]);
    if (choice === "Save anyway") return this.#write(scenePath.peek(), stamp);
    return choice !== null && this.#saveAs();
  }

  async #write(path: string, seen: string | null): Promise<boolean> {
    const text = this.editor.document.text.peek();
    const { stamp, conflict } = await call<{ stamp: string; conflict?: string }>("save", path, {
      text,
      stamp: seen,
    });
    if (conflict) return this.#settle(path, conflict, seen !== null);
    this.#remember(path, stamp);
    this.editor.document.markSaved(text);
    this.editor.say("note", `Saved ${path}`);
    return true;
  }

  async #settle(path: string, found: string, wasOpened: boolean) {
    const choice = wasOpened
      ? await choose(
          `${nameOf(path)} has changed on disk`,
          "Another program has written to it since you opened or saved it. Overwriting loses its changes, and reloading loses yours.",
          ["Reload", "Overwrite", "Save as…"],
        )
      : await choose(`${nameOf(path)} already exists`, "Overwriting loses what it holds.", [
          "Overwrite",
          "Save as…",
        ]);
    if (choice === "Overwrite") return this.#write(path, found);
    if (choice === "Save as…") return this.#saveAs();
    if (choice === "Reload") {
      const { text, stamp = null } = await this.#read(path);
      this.#show(path, text, stamp);
    }
    return false;
  }
}
