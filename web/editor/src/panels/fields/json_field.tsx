import { useState } from "preact/hooks";
import { laidOut, styleOf } from "../../document/layout.js";
import { parse } from "../../document/parse.js";
import { Icon } from "../../ui/icon.js";
import type { Slot } from "./slot.js";

const style = styleOf("");

/** Any value, as text. What does not parse stays in the field, and out of the scene. */
export function JsonField({ slot, label }: { slot: Slot; label: string }) {
  const [draft, setDraft] = useState<{ text: string; error?: string } | null>(null);
  const text = draft?.text ?? (slot.own === undefined ? "" : laidOut(slot.own, style, ""));
  function commit() {
    if (!draft) return;
    try {
      slot.set(text.trim() ? parse(text) : undefined);
      setDraft(null);
    } catch (error) {
      setDraft({ text, error: (error as Error).message });
    }
  }
  return (
    <div class="json">
      <textarea
        aria-label={label}
        spellcheck={false}
        value={text}
        onInput={(event) => setDraft({ text: event.currentTarget.value })}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key === "Escape") setDraft(null);
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) commit();
        }}
      />
      {draft?.error && (
        <p class="problem error" role="alert">
          <Icon name="error" />
          {draft.error}
        </p>
      )}
    </div>
  );
}
