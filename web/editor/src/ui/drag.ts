/** Follows a press until it is let go. `move` is called only once it has left where it began. */
export function followDrag(
  start: PointerEvent,
  move: (event: PointerEvent) => void,
  end?: (hasMoved: boolean) => void,
) {
  const stop = new AbortController();
  const options = { signal: stop.signal };
  let hasMoved = false;
  const finish = () => {
    stop.abort();
    end?.(hasMoved);
  };
  const follow = (event: PointerEvent) => {
    hasMoved ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > 3;
    if (hasMoved) move(event);
  };
  addEventListener("pointermove", follow, options);
  addEventListener("pointerup", finish, options);
  addEventListener("pointercancel", finish, options);
}

export const clamp = (value: number, min: number, max: number) =>
  Math.min(Math.max(value, min), max);

/** Where the pointer is in an element: 0 at its left and its top, and 1 at the other sides. */
export function shareIn(element: Element, { clientX, clientY }: MouseEvent): [number, number] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}
