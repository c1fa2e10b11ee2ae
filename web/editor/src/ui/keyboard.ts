/** The key is meant for a field or a dialog, and is no shortcut. */
export const isTyping = ({ target }: KeyboardEvent) =>
  target instanceof Element &&
  target.closest("textarea, dialog, input:not([type=checkbox], [type=range], [type=color])") !==
    null;

/** Gives Delete to a handle that has the focus, in place of the selection. */
export function takeDelete(event: KeyboardEvent, remove: () => void) {
  if (event.key !== "Delete" && event.key !== "Backspace") return;
  event.preventDefault();
  remove();
}
