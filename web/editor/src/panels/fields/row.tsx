import type { ComponentChildren } from "preact";
import { Button } from "../../ui/button.js";
import type { Slot } from "./slot.js";

interface RowProps {
  label: string;
  help?: string;
  /** Gives it a reset button, and marks it when the scene sets it. */
  slot?: Slot;
  /** Small buttons at its right. */
  tools?: ComponentChildren;
  /** The scene cannot do without it. */
  isRequired?: boolean;
  children?: ComponentChildren;
}

export function Row({ label, help, slot, tools, isRequired, children }: RowProps) {
  const isSet = slot?.own !== undefined;
  return (
    <div class={isSet ? "row is-set" : "row"}>
      <span
        class="label"
        title={help ? `${label}\n${help}` : label}
        data-help={help && `${label}: ${help}`}
      >
        {label}
      </span>
      <div class="inputs">{children}</div>
      <div class="tools">
        {tools}
        {isSet && !isRequired ? (
          <Button icon="reset" title={`Reset ${label}`} onClick={() => slot.set(undefined)} />
        ) : (
          <span class="button" />
        )}
      </div>
    </div>
  );
}
