import { signal } from "@preact/signals";
import type { Problem } from "../server.js";
import { Button } from "./button.js";
import { Icon } from "./icon.js";

type Toast = Pick<Problem, "severity" | "message">;

const seconds = { error: 12, warning: 8, note: 4 };
const mostShown = 3;
const toasts = signal<Toast[]>([]);

function dismiss(toast: Toast) {
  toasts.value = toasts.peek().filter((other) => other !== toast);
}

export function say(severity: Problem["severity"], message: string) {
  const toast = { severity, message };
  const others = toasts.peek().filter((other) => other.message !== message);
  toasts.value = [...others, toast].slice(-mostShown);
  setTimeout(() => dismiss(toast), 1000 * seconds[severity]);
}

export function Toasts() {
  return (
    <div class="toasts" aria-live="polite">
      {toasts.value.map((toast) => (
        <div key={toast.message} class={`toast ${toast.severity}`}>
          <Icon name={toast.severity} />
          <span>{toast.message}</span>
          <Button icon="close" title="Dismiss" onClick={() => dismiss(toast)} />
        </div>
      ))}
    </div>
  );
}
