// The top bar's file actions, and all that they show over the page.
import "./files.css";
import { type Signal, useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Editor } from "../editor.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { MenuButton, type MenuItem } from "../ui/menu.js";
import { isServerGone, watchServer } from "./client.js";
import { showExport } from "./export_dialog.js";
import { scenePath } from "./folder.js";
import { droppedFiles } from "./incoming.js";
import { nameOf } from "./paths.js";
import { isPrompting, Prompts } from "./prompts.js";
import { receive } from "./receive.js";
import { Session } from "./session.js";
import { StartScreen } from "./start_screen.js";

function actionsOf(session: Session) {
  const showStart = () => {
    session.showsStart.value = true;
  };
  const run = (action: () => Promise<unknown>) => () => session.attempt(action);
  return {
    empty: { label: "New scene", icon: "add", run: run(() => session.openEmpty()) },
    open: {
      label: "Open, or start from an example…",
      icon: "folder",
      detail: "Ctrl+O",
      run: showStart,
    },
    save: { label: "Save", icon: "save", detail: "Ctrl+S", run: run(() => session.save()) },
    saveAs: {
      label: "Save as…",
      icon: "copy",
      detail: "Ctrl+Shift+S",
      run: run(() => session.saveAs()),
    },
    export: {
      label: "Export…",
      icon: "export",
      detail: "Ctrl+E",
      run: () => showExport(session.editor),
    },
  } satisfies Record<string, MenuItem>;
}

function takeShortcut(session: Session, event: KeyboardEvent) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !event.key) return;
  const keys = `Ctrl+${event.shiftKey ? "Shift+" : ""}${event.key.toUpperCase()}`;
  const action = Object.values<MenuItem>(actionsOf(session)).find(({ detail }) => detail === keys);
  if (!action) return;
  event.preventDefault();
  if (isPrompting() || session.showsStart.peek() || event.repeat) return;
  // A field gives its value to the scene when it is left.
  (document.activeElement as HTMLElement | null)?.blur();
  action.run();
}

/** Returns what stops it. */
function listen(session: Session, isDragging: Signal<boolean>) {
  const controller = new AbortController();
  const on = <Type extends keyof WindowEventMap>(
    type: Type,
    listener: (event: WindowEventMap[Type]) => void,
  ) => addEventListener(type, listener, { signal: controller.signal, capture: true });
  const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  on("keydown", (event) => takeShortcut(session, event));
  on("beforeunload", (event) => {
    if (session.hasScene.peek() && session.editor.document.isDirty.peek()) event.preventDefault();
  });
  on("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    isDragging.value = !isPrompting();
  });
  on("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) isDragging.value = false;
  });
  on("drop", (event) => {
    isDragging.value = false;
    if (!carriesFiles(event)) return;
    event.preventDefault();
    if (isPrompting()) return;
    session.attempt(async () =>
      receive(session, await droppedFiles(event.dataTransfer as DataTransfer)),
    );
  });
  return () => controller.abort();
}

function downloadScene({ document: scene }: Editor) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([scene.text.peek()], { type: "application/json" }));
  link.download = nameOf(scenePath.peek());
  link.click();
  URL.revokeObjectURL(link.href);
}

function GoneNotice({ editor }: { editor: Editor }) {
  return (
    <div class="notice" role="alert">
      <Icon name="error" />
      <span>
        <strong>The editor's server has stopped,</strong> so nothing can be saved. Run{" "}
        <code>supple edit</code> again to go on.
      </span>
      <Button onClick={() => downloadScene(editor)}>Download the scene</Button>
    </div>
  );
}

export function Files({ editor }: { editor: Editor }) {
  const session = useMemo(() => new Session(editor), [editor]);
  const isDragging = useSignal(false);
  useEffect(() => session.attempt(() => session.start()), [session]);
  useEffect(() => listen(session, isDragging), [session]);
  useEffect(watchServer, []);
  useSignalEffect(() => {
    const name = `${editor.document.isDirty.value ? "• " : ""}${nameOf(scenePath.value)}`;
    document.title = session.hasScene.value ? `${name} – Supple` : "Supple";
  });
  const actions = actionsOf(session);
  const isUnsaved = editor.document.isDirty.value || !session.stamp.value;
  return (
    <>
      <MenuButton look="quiet" columns={() => [{ items: Object.values(actions) }]}>
        File
      </MenuButton>
      <Button look="quiet" icon="save" title="Save (Ctrl+S)" onClick={actions.save.run}>
        Save
      </Button>
      <Button look="quiet" icon="export" title="Export (Ctrl+E)" onClick={actions.export.run}>
        Export
      </Button>
      {session.hasScene.value && (
        <span class="scene-name" title={session.folder.value + scenePath.value}>
          {nameOf(scenePath.value)}
          {isUnsaved && <small>unsaved</small>}
        </span>
      )}
      {session.showsStart.value && <StartScreen session={session} />}
      {isDragging.value && (
        <div class="drop-cover">Drop a model, a scene, an effect or an image</div>
      )}
      {session.task.value && <div class="notice passing">{session.task}…</div>}
      {isServerGone.value && <GoneNotice editor={editor} />}
      <Prompts />
    </>
  );
}
