import type { Editor } from "../editor.js";
import { startRenaming } from "../panels/outliner.js";
import { deleteSelection, duplicateSelection } from "../panels/scene/commands.js";
import { togglePlay } from "../timeline/playhead.js";
import { isTyping } from "./keyboard.js";

export function listenForShortcuts(editor: Editor) {
  const { document, simulation } = editor;
  const actions = new Map<string, () => void>([
    ["ctrl+z", document.undo],
    ["ctrl+shift+z", document.redo],
    ["ctrl+y", document.redo],
    ["ctrl+d", () => duplicateSelection(editor)],
    ["delete", () => deleteSelection(editor)],
    ["f2", startRenaming],
    [" ", () => togglePlay(simulation)],
    ["home", () => simulation.seek(0)],
    ["arrowleft", () => simulation.stepBy(-1)],
    ["arrowright", () => simulation.stepBy(1)],
  ]);
  addEventListener("keydown", (event) => {
    const hasControl = event.ctrlKey || event.metaKey;
    const name = `${hasControl ? "ctrl+" : ""}${event.shiftKey ? "shift+" : ""}${event.key}`;
    const action = actions.get(name.toLowerCase());
    // One who came to a control with Tab means Space for that control.
    const isForControl = event.key === " " && event.target === tabbedTo;
    if (!action || event.defaultPrevented || event.altKey || isTyping(event) || isForControl)
      return;
    event.preventDefault();
    action();
  });

  let tabbedTo: EventTarget | null = null;
  addEventListener("keyup", (event) => {
    if (event.key === "Tab") tabbedTo = event.target;
  });
  addEventListener("pointerdown", () => {
    tabbedTo = null;
  });
}
