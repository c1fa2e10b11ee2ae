import "./outliner.css";
import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { startsWith } from "../document/json.js";
import type { Editor, Selection } from "../editor.js";
import type { Path } from "../scene_document.js";
import { Icon } from "../ui/icon.js";
import { openMenu } from "../ui/menu.js";
import { worstOf } from "./fields/form.js";
import { type Folds, type Line, outline } from "./outline.js";
import * as commands from "./scene/commands.js";
import { recipesFor } from "./scene/make.js";
import { keyOf, lineage, selectedNode } from "./scene/nodes.js";

/** Past this depth only a sliver is added, or a finger's bones would leave the panel. */
const fullIndents = 3;
const indentOf = (depth: number) =>
  11 * Math.min(depth, fullIndents) + 5 * Math.max(depth - fullIndents, 0);

/** Puts the caret in the inspector's name. */
export function startRenaming() {
  const input = document.querySelector<HTMLInputElement>(".inspector > header input");
  input?.focus();
  input?.select();
}

function showMenu(event: MouseEvent, editor: Editor, selection: Selection) {
  commands.select(editor, selection);
  const node = selectedNode(editor);
  const isDisabled = !commands.isSelectionOwn(editor);
  const recipes = node ? recipesFor(editor, node) : [];
  const items = [
    { label: "Rename", detail: "F2", isDisabled, run: startRenaming },
    {
      label: "Duplicate",
      detail: "Ctrl+D",
      isDisabled: !commands.canDuplicate(editor),
      run: () => commands.duplicateSelection(editor),
    },
    { label: "Delete", detail: "Del", isDisabled, run: () => commands.deleteSelection(editor) },
  ];
  openMenu(event, [
    { heading: "Edit", items },
    ...(recipes.length ? [{ heading: "Make it", items: recipes }] : []),
  ]);
}

function Entry({ editor, line, onFold }: { editor: Editor; line: Line; onFold(): void }) {
  const { title, kind, selection, paths, depth = 0, isOpen } = line;
  const element = useRef<HTMLDivElement>(null);
  const isSelected = keyOf(editor.selection.value) === keyOf(selection);
  const isOwn = (path: Path) =>
    selection.kind === "world"
      ? path.length < 2 || typeof path[1] === "string"
      : paths.some((own) => startsWith(path, own));
  const problem = worstOf(editor.simulation.problems.value.filter(({ path }) => isOwn(path)));
  useEffect(() => {
    if (isSelected) element.current?.scrollIntoView({ block: "nearest" });
  }, [isSelected]);
  return (
    <div
      ref={element}
      class={isSelected ? "entry is-selected" : "entry"}
      style={{ paddingLeft: `${indentOf(depth)}px` }}
    >
      {isOpen === undefined ? (
        <span class="fold" />
      ) : (
        <button
          type="button"
          class="fold"
          aria-label={`${isOpen ? "Fold" : "Unfold"} ${title}`}
          onClick={onFold}
        >
          <Icon name={isOpen ? "down" : "right"} />
        </button>
      )}
      <button
        type="button"
        class="name"
        title={`${title}\n${problem?.message ?? kind[0]}`}
        aria-current={isSelected}
        onClick={() => commands.select(editor, selection)}
        onDblClick={startRenaming}
        onContextMenu={(event) => showMenu(event, editor, selection)}
      >
        <Icon name={kind[1]} />
        <span>{title}</span>
        {problem && <Icon name={problem.severity} />}
      </button>
    </div>
  );
}

export function Outliner({ editor }: { editor: Editor }) {
  const search = useSignal("");
  const folds = useSignal<Folds>({});
  const setOpen = (selections: Selection[], isOpen: boolean) => {
    folds.value = {
      ...folds.peek(),
      ...Object.fromEntries(selections.map((one) => [keyOf(one), isOpen])),
    };
  };
  const revealed = useRef("");
  useSignalEffect(() => {
    const node = selectedNode(editor);
    const key = node ? keyOf(node.selection) : "";
    if (node && key !== revealed.current)
      setOpen(
        lineage(node.parent).map(({ selection }) => selection),
        true,
      );
    revealed.current = key;
  });

  const found = outline(editor, folds.value, search.value);
  // A search must not hide what has just been added or picked, nor outlive its scene.
  const selected = keyOf(editor.selection.value);
  useEffect(() => {
    if (!found.some(({ lines }) => lines.some(({ selection }) => keyOf(selection) === selected)))
      search.value = "";
  }, [selected]);
  useEffect(
    () =>
      editor.document.onChange(({ edits }) => {
        if (!edits) search.value = "";
      }),
    [],
  );
  const type = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    search.value = currentTarget.value;
  };
  return (
    <nav class="outliner" aria-label="Outliner">
      <label class="search">
        <Icon name="search" />
        <input
          type="search"
          aria-label="Search"
          placeholder="Search"
          value={search.value}
          onInput={type}
        />
      </label>
      <div class="scroller">
        {found.map(({ heading, lines }) => (
          <section key={heading} aria-label={heading || undefined}>
            {heading && <h3>{heading}</h3>}
            {lines.map((line) => (
              <Entry
                key={keyOf(line.selection)}
                editor={editor}
                line={line}
                onFold={() => setOpen([line.selection], !line.isOpen)}
              />
            ))}
          </section>
        ))}
        {found.length === 0 && <p class="remark">Nothing has that name.</p>}
      </div>
    </nav>
  );
}
