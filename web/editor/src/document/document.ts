// The open scene, and its history.
import { batch, computed, signal } from "@preact/signals";
import type { Change, Edit, SceneDocument } from "../scene_document.js";
import { inverseOf, isObject, isSamePath, type JsonObject, valueAt, withValue } from "./json.js";
import { parse } from "./parse.js";
import { rewrite } from "./rewrite.js";
import { commentsOf } from "./spans.js";

const mostSteps = 500;

interface State {
  text: string;
  value: JsonObject;
}

interface Step {
  label: string;
  before: State;
  after: State;
  edits: readonly Edit[];
  inverse: readonly Edit[];
}

function stateOf(text: string): State {
  const value = parse(text);
  if (!isObject(value)) throw new SyntaxError("a scene is an object, in { }");
  return { text, value };
}

function stepFrom(before: State, label: string, edits: readonly Edit[]): Step {
  let after = before;
  const inverse: Edit[] = [];
  for (const edit of edits) {
    const value = withValue(after.value, edit.path, edit.value);
    if (!isObject(value)) throw new SyntaxError("a scene is an object, in { }");
    if (value !== after.value) inverse.unshift(inverseOf(after.value, edit));
    after = { text: rewrite(after.text, after.value, value), value };
  }
  return { label, before, after, edits, inverse };
}

/** A drag sets the same values over and over, and only the first and the last matter. */
function joined(first: Step, next: Step): Step {
  const repeats = (edit: Edit, i: number) =>
    edit.value !== undefined && isSamePath(edit.path, next.edits[i].path);
  const isRepeat = first.edits.length === next.edits.length && first.edits.every(repeats);
  return {
    ...first,
    after: next.after,
    edits: isRepeat ? next.edits : [...first.edits, ...next.edits],
    inverse: isRepeat ? first.inverse : [...next.inverse, ...first.inverse],
  };
}

function missingFrom(text: string, comments: readonly string[]): string[] {
  const left = comments.length ? commentsOf(text) : [];
  return comments.filter((comment) => {
    const index = left.indexOf(comment);
    if (index >= 0) left.splice(index, 1);
    return index < 0;
  });
}

export function createDocument(initialText = '{\n  "supple": 1\n}\n'): SceneDocument {
  const state = signal(stateOf(initialText));
  const savedText = signal<string | null>(initialText);
  const comments = signal(commentsOf(initialText));
  const done = signal<readonly Step[]>([]);
  const undone = signal<readonly Step[]>([]);
  const listeners = new Set<(change: Change) => void>();
  let isStepOpen = false;

  function go(next: State, past: readonly Step[], future: readonly Step[], change: Change) {
    batch(() => {
      state.value = next;
      done.value = past.slice(-mostSteps);
      undone.value = future;
      isStepOpen = change.isDragging;
      for (const listener of [...listeners]) listener(change);
    });
  }

  const text = computed(() => state.value.text);
  return {
    text,
    value: computed(() => state.value.value),
    isDirty: computed(() => text.value !== savedText.value),
    undoLabel: computed(() => done.value.at(-1)?.label ?? null),
    redoLabel: computed(() => undone.value.at(-1)?.label ?? null),
    lostComments: computed(() => missingFrom(text.value, comments.value)),
    get: (path) => valueAt(state.value.value, path),

    edit(label, edits, isDragging = false) {
      let step = stepFrom(state.peek(), label, edits);
      // A drag that was cut off must not swallow the next edit.
      isStepOpen &&= done.peek().at(-1)?.label === label;
      if (!isStepOpen && step.after.text === step.before.text) return;
      const past = [...done.peek()];
      if (isStepOpen) step = joined(past.pop() as Step, step);
      if (isDragging || step.after.text !== step.before.text) past.push(step);
      go(step.after, past, [], { edits, isDragging });
    },
    undo() {
      const step = done.peek().at(-1);
      if (!step) return;
      const change = { edits: step.inverse, isDragging: false };
      go(step.before, done.peek().slice(0, -1), [...undone.peek(), step], change);
    },
    redo() {
      const step = undone.peek().at(-1);
      if (!step) return;
      const change = { edits: step.edits, isDragging: false };
      go(step.after, [...done.peek(), step], undone.peek().slice(0, -1), change);
    },
    open(source, isSaved) {
      const next = stateOf(source);
      batch(() => {
        savedText.value = isSaved ? source : null;
        comments.value = commentsOf(source);
        go(next, [], [], { edits: null, isDragging: false });
      });
    },
    markSaved(source) {
      savedText.value = source;
      comments.value = commentsOf(source);
    },
    onChange(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
