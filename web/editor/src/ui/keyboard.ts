/** The key is meant for a field or a dialog, and is no shortcut. */
export const isTyping = ({ target }: KeyboardEvent) =>
  target instanceof Element &&
  target.closest("textarea, dialog, input:not([type=checkbox], [type=range], [type=color])") !==
    null;
