// Dialogs that a caller can await.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/dialog.js";

const shown = signal<{ id: number; content: ComponentChildren; cancel(): void } | null>(null);
let promptCount = 0;

export const isPrompting = () => shown.peek() !== null;

/** Shows a dialog until it answers. Null stands for cancelling, which a later prompt also does. */
export function prompt<Answer>(
  draw: (answer: (value: Answer | null) => void) => ComponentChildren,
) {
  return new Promise<Answer | null>((resolve) => {
    const id = ++promptCount;
    const answer = (value: Answer | null) => {
      if (shown.peek()?.id === id) shown.value = null;
      resolve(value);
    };
    shown.peek()?.cancel();
    shown.value = { id, content: draw(answer), cancel: () => answer(null) };
  });
}

export function Prompts() {
  return shown.value && <div key={shown.value.id}>{shown.value.content}</div>;
}

/** Gives the label that was chosen. The last is the one advised. */
export function choose<const Label extends string>(
  title: string,
  body: ComponentChildren,
  labels: readonly Label[],
) {
  return prompt<Label>((answer) => (
    <Dialog
      title={title}
      class="question"
      onClose={() => answer(null)}
      actions={
        <>
          <Button onClick={() => answer(null)}>Cancel</Button>
          {labels.map((label) => (
            <Button
              key={label}
              look={label === labels.at(-1) ? "primary" : "plain"}
              onClick={() => answer(label)}
            >
              {label}
            </Button>
          ))}
        </>
      }
    >
      {body}
    </Dialog>
  ));
}

function NameDialog({ name, answer }: { name: string; answer(name: string | null): void }) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const input = field.current as HTMLInputElement;
    input.value = name;
    input.select();
  }, [name]);
  const accept = () => field.current?.reportValidity() && answer(field.current.value.trim());
  return (
    <Dialog
      title="Save the scene as"
      class="question"
      onClose={() => answer(null)}
      actions={
        <>
          <Button onClick={() => answer(null)}>Cancel</Button>
          <Button look="primary" onClick={accept}>
            Save
          </Button>
        </>
      }
    >
      <label class="file-name">
        <input
          ref={field}
          aria-label="Name"
          required
          pattern="\s*[^.\/\\\s][^\/\\]*"
          title="A name without slashes, which does not start with a dot"
          onKeyDown={(event) => event.key === "Enter" && accept()}
        />
        .json
      </label>
    </Dialog>
  );
}

export const askForName = (name: string) =>
  prompt<string>((answer) => <NameDialog name={name} answer={answer} />);
