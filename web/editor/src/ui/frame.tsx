import "./frame.css";
import type { Editor } from "../editor.js";
import { Files } from "../files/files.js";
import { Inspector } from "../panels/inspector.js";
import { Outliner } from "../panels/outliner.js";
import { additions } from "../panels/scene/additions.js";
import { Timeline } from "../timeline/timeline.js";
import { Viewport } from "../viewport/viewport.js";
import { Button } from "./button.js";
import { Icon } from "./icon.js";
import { MenuButton, Menus } from "./menu.js";
import { Status } from "./status.js";
import { Toasts } from "./toasts.js";

function History({ editor: { document } }: { editor: Editor }) {
  const [undo, redo] = [document.undoLabel.value, document.redoLabel.value];
  return (
    <>
      <Button icon="undo" title={`Undo ${undo ?? ""}`} isDisabled={!undo} onClick={document.undo} />
      <Button icon="redo" title={`Redo ${redo ?? ""}`} isDisabled={!redo} onClick={document.redo} />
    </>
  );
}

export function Frame({ editor }: { editor: Editor }) {
  return (
    <>
      <div class="frame">
        <header class="top-bar">
          <h1>
            <Icon name="jiggle" />
            Supple
          </h1>
          <Files editor={editor} />
          <span class="divider" />
          <History editor={editor} />
          <span class="divider" />
          <MenuButton icon="add" look="primary" columns={() => additions(editor)}>
            Add
          </MenuButton>
        </header>
        <Outliner editor={editor} />
        <main class="view-area">
          <Viewport editor={editor} />
        </main>
        <Inspector editor={editor} />
        <Timeline editor={editor} />
        <Status editor={editor} />
      </div>
      <Menus />
      <Toasts />
    </>
  );
}
