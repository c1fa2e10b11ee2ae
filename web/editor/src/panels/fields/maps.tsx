// Maps, which weigh each vertex, and the parameters that follow one.
import { Vector3 } from "three";
import { asObject, isObject, isSamePath, type JsonObject } from "../../document/json.js";
import type { Json } from "../../scene_document.js";
import { isKeyed } from "../../timeline/keys.js";
import { Button } from "../../ui/button.js";
import { MenuButton, type MenuColumn } from "../../ui/menu.js";
import { worded } from "../scene/items.js";
import { boundsOf, pointOf, rampMap, rounded, sideMap, sides } from "../scene/measure.js";
import type { NodeInfo } from "../scene/nodes.js";
import { CurveEditor } from "./curves.js";
import { type Control, Subform } from "./form.js";
import { JsonField } from "./json_field.js";
import { fileField, numbersField, withFile } from "./pickers.js";
import { Row } from "./row.js";
import { scaleOf } from "./scale.js";
import { child, type Slot } from "./slot.js";
import { choice, type Spec, spec, toggle } from "./specs.js";
import { field, heldValue, ValueRow } from "./value_row.js";

/** The node whose mesh a map weighs, or "bones" for a chain's. */
export type MapTarget = NodeInfo | null | "bones";

export const blankMap = { vertices: [] };
const rootToTip = {
  depth: [
    [0, 0],
    [1, 1],
  ],
};

function isPainting({ editor, path }: Slot) {
  const tool = editor.tool.value;
  return tool.kind === "paint" && isSamePath(tool.path, path);
}

export function paint({ editor, path }: Slot) {
  editor.tool.value = { kind: "paint", path };
}

function stopPainting(slot: Slot) {
  if (isPainting(slot)) slot.editor.tool.value = { kind: "select" };
}

function mapMenu(slot: Slot, target: MapTarget, clear: () => void): MenuColumn[] {
  const { editor } = slot;
  const node = target === "bones" ? null : target;
  const item = (label: string, map: Json | null) => ({
    label,
    isDisabled: !map,
    run: () => slot.set(map),
  });
  const bounds = boundsOf(editor, node);
  const radius = rounded(bounds.getSize(new Vector3()).length() / 4);
  const sphere = { center: pointOf(bounds.getCenter(new Vector3())), radius };
  const image = {
    label: "Image…",
    run: () => withFile("image", (file) => slot.set({ image: file })),
  };
  const others = [
    item("Gradient", rampMap(editor, node)),
    item("Sphere", { sphere }),
    item("Depth", rootToTip),
    ...(target === "bones" ? [] : [item("Vertex colour", { color: "r" }), image]),
    { label: "Clear", icon: "trash" as const, isDisabled: slot.own === undefined, run: clear },
  ];
  if (target === "bones") return [{ items: others }];
  const edges = Object.entries(sides).map(([name, way]) =>
    item(worded(name), sideMap(editor, node, way)),
  );
  return [
    { heading: "One side", items: edges },
    { heading: "Other", items: others },
  ];
}

const point = (key: string) =>
  field(spec(key, "In the mesh's own space and units", { type: "vec3", default: [0, 0, 0] }), true);

const weight = spec("weight", "", { min: 0, max: 1 });
const channel = (key: string) => field(choice(key, "", ["r", "g", "b", "a"], "r"), key === "color");

const mapControls: Record<string, Control[]> = {
  vertices: [numbersField("vertices", "Counted from 0", {})],
  depth: [{ key: "depth", view: (slot) => <CurveEditor slot={slot} row={weight} along="Depth" /> }],
  color: [channel("color")],
  image: [fileField("image", "image", "Read at each vertex's UV", {}), channel("channel")],
  box: [point("box.min"), point("box.max")],
  sphere: [
    point("sphere.center"),
    field(spec("sphere.radius", "In the mesh's own units", { min: 0 }), true),
  ],
  gradient: [point("gradient.from"), point("gradient.to")],
};

interface MapProps {
  label: string;
  help: string;
  slot: Slot;
  target: MapTarget;
  /** What no map means. */
  absent?: string;
  /** What painting starts from if there is none. */
  canvas?: Json;
  onClear?(): void;
}

export function MapRows({ label, help, slot, target, absent = "None", canvas, onClear }: MapProps) {
  const map = asObject(slot.own);
  const kind = Object.keys(map).find((key) => !["invert", "set", "channel"].includes(key));
  const isBlank = Array.isArray(map.vertices) && map.vertices.length === 0;
  const isPainted = kind === "values" || isBlank;
  const clear = () => {
    stopPainting(slot);
    if (onClear) onClear();
    else slot.set(undefined);
  };
  const togglePaint = () => {
    if (isPainting(slot)) return stopPainting(slot);
    if (slot.own === undefined && canvas) slot.set(canvas);
    paint(slot);
  };
  const text = (key: string): Control => ({
    key,
    view: (own) => (
      <Row label={worded(key)}>
        <JsonField slot={own} label={`${label} ${key}`} />
      </Row>
    ),
  });
  const controls = kind && !isPainted ? (mapControls[kind] ?? [text(kind)]) : [];
  const name = isPainted
    ? "Painted"
    : worded(kind ?? (typeof slot.own === "string" ? slot.own : absent));
  return (
    <>
      <Row label={label} help={help} slot={{ ...slot, set: clear }}>
        <Button
          icon="brush"
          title={`Paint ${label} on the ${target === "bones" ? "bones" : "mesh"}`}
          isOn={isPainting(slot)}
          onClick={togglePaint}
        >
          Paint
        </Button>
        <MenuButton
          icon="down"
          title={`Choose a map for ${label}`}
          columns={() => mapMenu(slot, target, clear)}
        >
          <span>{name}</span>
        </MenuButton>
      </Row>
      {kind && (
        <Subform
          slot={slot}
          without={isPainted ? [kind] : []}
          controls={[...controls, field(toggle("invert", "Turns the map over"))]}
        />
      )}
    </>
  );
}

export const mapField = (key: string, props: Omit<MapProps, "slot">): Control => ({
  key,
  view: (slot) => <MapRows {...props} slot={slot} />,
});

export const isMapped = (value: Json | undefined): value is JsonObject =>
  isObject(value) && ("map" in value || "to" in value);

/** The value stays where nothing is painted, and paint gives one that is plainly another. */
function mappedFrom(row: Spec, held: Json | undefined, map: Json): JsonObject {
  if (row.key === "tear") return { from: held || 3, to: 1.1, map };
  if (typeof held !== "number") return { from: 0, to: held ?? 1, map };
  const scale = scaleOf(row);
  const pixels = (scale.shareOf(held) ?? 0) > 0.65 ? -35 : held === 0 ? 55 : 35;
  // A chain most often wants a firm root and a loose tip.
  if (map === rootToTip) return { from: scale.dragged(held, pixels / 2, 100), to: held, map };
  return { from: held, to: scale.dragged(held, pixels, 100), map };
}

interface MappedProps {
  spec: Spec;
  slot: Slot;
  target: MapTarget;
}

export function MapButton({ spec: row, slot, target }: MappedProps) {
  const start = () => {
    const map = target === "bones" ? rootToTip : blankMap;
    slot.set(mappedFrom(row, heldValue(row, slot), map));
    if (target !== "bones") paint(child(slot, "map"));
  };
  const title =
    target === "bones" ? `Vary ${row.label} from root to tip` : `Paint ${row.label} on the mesh`;
  return <Button icon="brush" title={title} onClick={start} />;
}

/** `to` shows the far end, where that is more than a number. */
export function MappedRows({
  spec: row,
  slot,
  target,
  to,
}: MappedProps & { to?: Control["view"] }) {
  const own = asObject(slot.own);
  if (!isMapped(own) && isObject(slot.own) && !isKeyed(slot.own))
    return <MapRows label={row.label} help={row.help} slot={slot} target={target} />;
  if (!isMapped(own))
    return (
      <ValueRow
        spec={row}
        slot={slot}
        tools={<MapButton spec={row} slot={slot} target={target} />}
      />
    );
  const [low, high] = target === "bones" ? ["At 0", "At 1"] : ["Unpainted", "Painted"];
  const type = row.type === "range" ? "float" : row.type;
  const from = { ...row, type, label: low, default: row.flags.includes("from_one") ? 1 : 0 };
  const ends: Control[] = [
    { key: "from", view: (end) => <ValueRow spec={from} slot={end} /> },
    {
      key: "to",
      view: to ?? ((end) => <ValueRow spec={{ ...row, label: high }} slot={end} isRequired />),
    },
  ];
  const clear = () => slot.set(to ? own.to : own.from || own.to);
  return (
    <>
      <MapRows
        label={row.label}
        help={row.help}
        slot={child(slot, "map")}
        target={target}
        onClear={clear}
      />
      <Subform slot={slot} controls={ends} without={["map"]} />
    </>
  );
}

/** The control for a row of a table. */
export const parameter = (row: Spec, target: MapTarget = null): Control =>
  row.flags.includes("mapped")
    ? { key: row.key, view: (slot) => <MappedRows spec={row} slot={slot} target={target} /> }
    : field(row);
