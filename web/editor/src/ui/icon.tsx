// Line drawings on a grid of 16, in the colour of the text.
const drawings = {
  add: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  check: "M3 8.5l3.2 3.2L13 4.5",
  right: "M6 4l4 4-4 4",
  down: "M4 6l4 4 4-4",
  more: "M3.2 8h.6M7.7 8h.6M12.2 8h.6",
  undo: "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 010 7H6",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 000 7h4",
  reset: "M3 3v3h3M3.3 6A5 5 0 113 8.5",
  trash: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  search: "M7 11.5a4.5 4.5 0 100-9 4.5 4.5 0 000 9zM10.5 10.5l3 3",
  folder: "M2 12.5v-9h4l1.5 2H14v7z",
  save: "M2.5 2.5h9l2 2v9h-11zM5 2.5V6h5V2.5M5 13.5V9.5h6v4",
  export: "M8 10V2M5 5l3-3 3 3M3 9v4.5h10V9",
  play: "M4.5 2.5v11l9-5.5z",
  pause: "M4 3h2.5v10H4zM9.5 3H12v10H9.5z",
  start: "M3.5 3v10M12.5 3v10L6 8z",
  back: "M10 4L6 8l4 4",
  loop: "M11 2l2 2-2 2M13 4H6a3 3 0 00-3 3M5 14l-2-2 2-2M3 12h7a3 3 0 003-3",
  key: "M8 3.5L12.5 8 8 12.5 3.5 8z",
  brush: "M13.5 2.5L7 8l1.5 1.5zM6.5 9C4 9 5 12 2.5 13c3 1 5.5-.5 5.5-2.5",
  range: "M2 8h12M4.5 5.5L2 8l2.5 2.5M11.5 5.5L14 8l-2.5 2.5",
  code: "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
  eye: "M1.5 8C4 3 12 3 14.5 8 12 13 4 13 1.5 8zM8 10a2 2 0 100-4 2 2 0 000 4z",
  error: "M8 14A6 6 0 108 2a6 6 0 000 12zM6 6l4 4M10 6l-4 4",
  warning: "M8 2.5l6 11H2zM8 7v3M8 11.7v.1",
  note: "M8 14A6 6 0 108 2a6 6 0 000 12zM8 7.5V11M8 5.2v.1",
  world: "M8 14A6 6 0 108 2a6 6 0 000 12zM2 8h12M8 2c-3.5 3-3.5 9 0 12 3.5-3 3.5-9 0-12",
  node: "M8 2v6M8 8l5.5 3.5M8 8l-5.5 3.5",
  mesh: "M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5L8 8l5.5-3M8 8v6",
  model: "M8 5.5a1.75 1.75 0 100-3.5 1.75 1.75 0 000 3.5zM3.5 7h9M8 7v3.5L5.5 14M8 10.5l2.5 3.5",
  bone: "M3 13l1.5-5L13 3l-5 8.5zM4.5 8L8 11.5",
  cloth: "M3 14V2.5M3 3c4-2 6 2 10.5 0v6.5C9 11.5 7 7.5 3 9.5",
  ball: "M8 3.5c4 0 6 3.5 6 6S11.5 13 8 13s-6-1-6-3.5 2-6 6-6zM5 8c.3-1 1-1.7 2-2",
  rope: "M2.5 3c0 13 11 13 11 0",
  clones: "M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5h4v4h-4z",
  chain: "M7 9l2-2M7 4.5l1-1a3 3 0 014.5 4.5l-1 1M9 11.5l-1 1A3 3 0 013.5 8l1-1",
  jiggle: "M1.5 8c1.5-7 3-7 4.3 0s3 6 4.4 0 3-3 4.3 0",
  deformer: "M2.5 13.5a11 11 0 0111-11v5a6 6 0 00-6 6zM5.7 5.7l3.6 3.6",
  collider: "M8 2l5 2v4c0 3-2.5 5-5 6-2.5-1-5-3-5-6V4z",
  connector: "M4 14a2 2 0 100-4 2 2 0 000 4zM12 6a2 2 0 100-4 2 2 0 000 4zM5.5 10.5l5-5",
  emitter:
    "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M3.5 3.5l2 2M10.5 10.5l2 2M12.5 3.5l-2 2M5.5 10.5l-2 2",
  points: "M3 12l3-8 7 2-2 7zM3 12h.1M6 4h.1M13 6h.1M11 13h.1",
};

export type IconName = keyof typeof drawings;

/** One of the set by its `name`, or any `drawing` in the same style. */
export function Icon({ name, drawing }: { name?: IconName; drawing?: string }) {
  return (
    <svg class={`icon icon-${name ?? "own"}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={name ? drawings[name] : drawing} />
    </svg>
  );
}
