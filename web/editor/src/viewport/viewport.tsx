// The 3D view, with its tools.
import "./viewport.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Editor } from "../editor.js";
import { isTyping } from "../ui/keyboard.js";
import { BrushPanel, LookBar, startPainting, ToolBar, tools } from "./bars.js";
import { BRUSH_RADII, brush, overlays } from "./settings.js";
import { FULL_STRAIN } from "./strain.js";
import { View } from "./view.js";

const looking = "Drag to orbit · Shift-drag to pan · Scroll to zoom";

function hintOf({ tool, selection }: Editor, hasPoints: boolean): string {
  const { kind } = tool.value;
  if (kind === "paint")
    return "Ctrl erases · Shift smooths · [ ] size · Right-drag to orbit · Space tries it";
  if (kind === "points" || (kind === "select" && hasPoints))
    return "Drag a point (Shift lifts it) · Drag the line to add one · Ctrl-click removes";
  if (kind === "pull") return "Drag a cloth, a rope or a soft body";
  return kind === "select" || selection.value.kind === "world"
    ? `Click to select · ${looking}`
    : `Drag a handle · ${looking}`;
}

function takeKey(editor: Editor, view: View, event: KeyboardEvent) {
  if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const { kind } = editor.tool.peek();
  const chosen = tools.find((tool) => tool.key === key);
  const growth = { "[": 0.8, "]": 1.25 }[key];
  if (chosen) editor.tool.value = { kind: chosen.kind };
  else if (key === "escape" && kind !== "select") editor.tool.value = { kind: "select" };
  else if (key === "b") startPainting(editor);
  else if (key === "f") view.frame();
  else if (key === "c") view.home();
  else if (growth) {
    const radius = Math.round(brush.radius.peek() * growth);
    brush.radius.value = Math.min(Math.max(radius, BRUSH_RADII.min), BRUSH_RADII.max);
  }
}

export function Viewport({ editor }: { editor: Editor }) {
  const stage = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<View | Error | null>(null);
  useLayoutEffect(() => {
    try {
      const made = new View(editor, stage.current as HTMLDivElement);
      addEventListener("keydown", (event) => takeKey(editor, made, event));
      setView(made);
    } catch (reason) {
      setView(reason as Error);
    }
  }, [editor]);
  const tool = editor.tool.value;
  return (
    <div class="viewport">
      <div ref={stage} class={`view-stage tool-${tool.kind}`}>
        <canvas />
        <canvas />
      </div>
      {view instanceof Error && <p class="view-failure">The view needs WebGL 2. {view.message}</p>}
      <ToolBar editor={editor} />
      {view instanceof View && <LookBar editor={editor} view={view} />}
      {view instanceof View && tool.kind === "paint" && (
        <BrushPanel editor={editor} painting={view.painting} path={tool.path} />
      )}
      {overlays.strain.value && tool.kind !== "paint" && (
        <div class="view-bar view-legend view-strain">
          −{100 * FULL_STRAIN}%<span />+{100 * FULL_STRAIN}%
        </div>
      )}
      <p class="view-hint">{hintOf(editor, view instanceof View && view.hasPoints.value)}</p>
    </div>
  );
}
