import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icon.js";

export interface ButtonProps {
  icon?: IconName;
  /** Its tooltip, and its name if it shows only an icon. */
  title?: string;
  look?: "plain" | "primary" | "quiet";
  /** Makes it a switch. */
  isOn?: boolean;
  isDisabled?: boolean;
  onClick(event: MouseEvent): void;
  children?: ComponentChildren;
}

export function Button({ icon, title, look, isOn, isDisabled, onClick, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${look ?? (children ? "plain" : "quiet")}${children ? "" : " square"}`}
      title={title}
      aria-label={children ? undefined : title}
      aria-pressed={isOn}
      disabled={isDisabled}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
