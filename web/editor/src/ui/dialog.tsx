import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./button.js";

interface DialogProps {
  title: string;
  onClose(): void;
  /** The buttons at its foot. */
  actions?: ComponentChildren;
  class?: string;
  children?: ComponentChildren;
}

/** Modal for as long as it is rendered. */
export function Dialog({ title, onClose, actions, class: kind = "", children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  return (
    <dialog ref={element} class={`dialog ${kind}`} aria-label={title} onClose={onClose}>
      <h2>{title}</h2>
      <div class="dialog-body">{children}</div>
      {actions && <footer>{actions}</footer>}
      <Button icon="close" title="Close" onClick={onClose} />
    </dialog>
  );
}
