// One menu is open at a time, above all else.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, type ButtonProps } from "./button.js";
import { Icon, type IconName } from "./icon.js";

export interface MenuItem {
  label: string;
  icon?: IconName;
  /** A shortcut or a remark, at its right. */
  detail?: string;
  title?: string;
  isDisabled?: boolean;
  run(): void;
}

/** Several stand side by side. */
export interface MenuColumn {
  heading?: string;
  items: MenuItem[];
}

const margin = 8;
const shown = signal<{ x: number; y: number; columns: MenuColumn[] } | null>(null);

/** At the pointer for a right click, and otherwise under what was clicked. */
export function openMenu(event: MouseEvent, columns: MenuColumn[]) {
  event.preventDefault();
  const { left, bottom } = (event.currentTarget as Element).getBoundingClientRect();
  const [x, y] = event.type === "contextmenu" ? [event.clientX, event.clientY] : [left, bottom + 4];
  shown.value = { x, y, columns };
}

export function MenuButton(props: Omit<ButtonProps, "onClick"> & { columns(): MenuColumn[] }) {
  return <Button {...props} onClick={(event) => openMenu(event, props.columns())} />;
}

function moveFocus(event: KeyboardEvent) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const items = [...(event.currentTarget as Element).querySelectorAll("button:enabled")];
  const index = items.indexOf(event.target as Element) + step;
  (items.at(index % items.length) as HTMLElement | undefined)?.focus();
}

function Menu({ x, y, columns }: { x: number; y: number; columns: MenuColumn[] }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const menu = element.current as HTMLDivElement;
    menu.showPopover();
    menu.style.left = `${Math.max(margin, Math.min(x, innerWidth - menu.offsetWidth - margin))}px`;
    menu.style.top = `${Math.max(margin, Math.min(y, innerHeight - menu.offsetHeight - margin))}px`;
    menu.focus();
  }, [x, y, columns]);
  return (
    <div
      ref={element}
      class="menu"
      role="menu"
      popover="manual"
      tabIndex={-1}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key === "Escape") shown.value = null;
        moveFocus(event);
      }}
    >
      {columns.map(({ heading, items }) => (
        <section key={heading} aria-label={heading}>
          {heading && <h3>{heading}</h3>}
          {items.map((item) => (
            <button
              key={item.label}
              type="button"
              role="menuitem"
              title={item.title}
              disabled={item.isDisabled}
              onClick={() => {
                shown.value = null;
                item.run();
              }}
            >
              {item.icon && <Icon name={item.icon} />}
              <span>{item.label}</span>
              {item.detail && <small aria-hidden="true">{item.detail}</small>}
            </button>
          ))}
        </section>
      ))}
    </div>
  );
}

export function Menus() {
  if (!shown.value) return null;
  const close = () => {
    shown.value = null;
  };
  return (
    <>
      <div class="menu-backdrop" onPointerDown={close} />
      <Menu {...shown.value} />
    </>
  );
}
