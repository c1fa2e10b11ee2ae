import type { Editor, Selection } from "../editor.js";
import { worstOf } from "../panels/fields/form.js";
import { select } from "../panels/scene/commands.js";
import { objectLists, titleOf } from "../panels/scene/items.js";
import { nodesOf } from "../panels/scene/nodes.js";
import type { Problem } from "../server.js";
import { Icon } from "./icon.js";
import { openMenu } from "./menu.js";

function placeOf(editor: Editor, { path }: Problem): { title: string; selection: Selection } {
  const [list, index] = path;
  const isIt = (node: { name: string; path: Problem["path"] | null }) =>
    list === "nodes"
      ? node.path?.[1] === index
      : ["model", "clip"].includes(`${list}`) && node.name === "model";
  const node = nodesOf(editor).find(isIt);
  if (node) return node;
  if (typeof index !== "number" || !objectLists.some((name) => name === list))
    return { title: "World", selection: { kind: "world" } };
  return {
    title: titleOf(editor.document.value.value, path),
    selection: { kind: "item", path: [list, index] },
  };
}

function ProblemList({ editor }: { editor: Editor }) {
  const problems = editor.simulation.problems.value;
  const worst = worstOf(problems);
  const items = problems.map((problem) => {
    const { title, selection } = placeOf(editor, problem);
    const key = problem.path.slice(selection.kind === "world" ? 0 : 2).join(".");
    return {
      label: `${title}: ${key ? `${key}: ` : ""}${problem.message}`,
      icon: problem.severity,
      run: () => select(editor, selection),
    };
  });
  const more = problems.length > 1 ? ` (and ${problems.length - 1} more)` : "";
  const stale = worst?.severity === "error" ? "Not applied. " : "";
  return (
    <button
      type="button"
      class="problems"
      disabled={!worst}
      onClick={(event) => openMenu(event, [{ items }])}
    >
      <Icon name={worst?.severity ?? "check"} />
      <span>{worst ? stale + items[problems.indexOf(worst)].label + more : "No problems"}</span>
    </button>
  );
}

function Cost({ editor }: { editor: Editor }) {
  const { step, frame } = editor.simulation.cost.value;
  return (
    <span title="Milliseconds that a frame spends on simulating, and in all">
      Simulation {step.toFixed(2)} ms · Frame {frame.toFixed(1)} ms
    </span>
  );
}

export function Status({ editor }: { editor: Editor }) {
  const { isBusy, hash } = editor.simulation;
  return (
    <footer class="status" aria-busy={isBusy.value}>
      <ProblemList editor={editor} />
      <span class="spacer" />
      {isBusy.value && <span>Working…</span>}
      <Cost editor={editor} />
      <span title="A bake of this scene, and a game that plays it, give the same">
        Hash <code class="hash">{hash.value ?? "…"}</code>
      </span>
    </footer>
  );
}
