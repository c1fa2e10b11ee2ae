import "./ui/theme.css";
import { signal } from "@preact/signals";
import { render } from "preact";
import { init } from "supple";
import { createDocument } from "./document/document.js";
import type { Editor, Selection, Tool } from "./editor.js";
import { createCooker } from "./files/cooker.js";
import { createSimulation } from "./simulation/simulation.js";
import { Frame } from "./ui/frame.js";
import { listenForShortcuts } from "./ui/shortcuts.js";
import { say } from "./ui/toasts.js";

async function start() {
  await init();
  const scene = createDocument();
  const cooker = createCooker();
  const editor: Editor = {
    document: scene,
    cooker,
    simulation: createSimulation(scene, cooker),
    selection: signal<Selection>({ kind: "world" }),
    tool: signal<Tool>({ kind: "select" }),
    say,
  };
  Object.assign(globalThis, { editor }); // for the console, the tests and the benchmark
  listenForShortcuts(editor);
  render(<Frame editor={editor} />, document.body);
}

start().catch((error: Error) => {
  document.body.textContent = `The editor could not start: ${error.message}`;
});
