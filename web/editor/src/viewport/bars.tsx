// The view's own controls, which float over it.
import type { Signal } from "@preact/signals";
import type { Editor } from "../editor.js";
import type { Path } from "../scene_document.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { HEAT } from "./paint/heat_map.js";
import type { Painting } from "./paint/painting.js";
import { BRUSH_RADII, brush, isFollowing, overlays } from "./settings.js";
import type { View } from "./view.js";

export const tools = [
  {
    kind: "select",
    name: "Select",
    key: "q",
    drawing: "M4 2.5v10l3-2.6 1.8 3.8 1.6-.8-1.8-3.7 3.9-.4z",
  },
  {
    kind: "move",
    name: "Move",
    key: "w",
    drawing: "M8 1.5v13M1.5 8h13M6 3.5l2-2 2 2M6 12.5l2 2 2-2M3.5 6l-2 2 2 2M12.5 6l2 2-2 2",
  },
  { kind: "rotate", name: "Turn", key: "e", drawing: "M13 2.5V6H9.5M12.7 6A5.2 5.2 0 1013.2 9" },
  { kind: "scale", name: "Scale", key: "r", drawing: "M2.5 8.5h5v5h-5zM8.5 7.5l5-5M9.5 2.5h4v4" },
  {
    kind: "pull",
    name: "Pull",
    key: "g",
    drawing:
      "M5.5 9V3.7a1 1 0 012 0V7M7.5 7V2.7a1 1 0 012 0V7M9.5 7V3.7a1 1 0 012 0V7.5M11.5 7.5V5.7a1 1 0 012 0V10c0 5-6.5 5.5-8.5 2L2.7 8.7c-.6-1 .8-1.8 1.5-1L5.5 9",
  },
] as const;

const overlayLooks: Record<keyof typeof overlays, [title: string, drawing: string]> = {
  grid: ["Show the grid", "M2 5.5h12M2 10.5h12M5.5 2v12M10.5 2v12"],
  bones: ["Show bones", "M3 13l1.5-5L13 3l-5 8.5zM4.5 8L8 11.5"],
  pins: ["Show pins", "M9.5 2l4.5 4.5-2.5 1-1.5 4L4.5 6l4-1.5zM7 9l-4.5 4.5"],
  colliders: ["Show colliders", "M8 2l5 2v4c0 3-2.5 5-5 6-2.5-1-5-3-5-6V4z"],
  strain: ["Show springs by strain", "M1.5 8h2L5 4l2 8 2-8 2 8 1.5-4h2"],
  inertia: ["Show the centre of inertia", "M8 13A5 5 0 108 3a5 5 0 000 10zM8 1v14M1 8h14"],
};

function IconButton(props: { title: string; drawing: string; isOn?: boolean; onClick(): void }) {
  const { title, drawing, isOn, onClick } = props;
  return (
    <button
      type="button"
      class="button quiet square"
      title={title}
      aria-label={title}
      aria-pressed={isOn}
      onClick={onClick}
    >
      <Icon drawing={drawing} />
    </button>
  );
}

const flip = (flag: Signal<boolean>) => () => {
  flag.value = !flag.value;
};

/** The map of the selection that is most often painted. */
export function usualMap({ selection, document, simulation }: Editor): Path | null {
  const chosen = selection.value;
  const cooked = simulation.current.value;
  const node = cooked?.cooked.nodes.findIndex(
    (each) => chosen.kind === "node" && each.reference === chosen.reference,
  );
  const object = cooked?.scene.objects.findIndex((each) => each.node === node && each.mesh >= 0);
  const path = chosen.kind === "item" ? chosen.path : cooked?.cooked.objects[object ?? -1];
  const key = { soft_bodies: "pin", jiggles: "mask", deformers: "weights" }[String(path?.[0])];
  if (!path || !key) return null;
  return document.get([...path, key, "map"]) ? [...path, key, "map"] : [...path, key];
}

export function startPainting(editor: Editor) {
  const path = usualMap(editor);
  if (path) editor.tool.value = { kind: "paint", path };
  else editor.say("note", "Select a cloth, a soft body, a jiggle or a deformer to paint.");
}

export function ToolBar({ editor }: { editor: Editor }) {
  const { tool } = editor;
  const choose = (kind: (typeof tools)[number]["kind"]) => () => {
    tool.value = { kind };
  };
  return (
    <div class="view-bar view-tools" role="toolbar" aria-label="Tools">
      {tools.map(({ kind, name, key, drawing }) => (
        <IconButton
          key={kind}
          title={`${name} (${key.toUpperCase()})`}
          drawing={drawing}
          isOn={tool.value.kind === kind}
          onClick={choose(kind)}
        />
      ))}
      <Button
        icon="brush"
        title="Paint (B)"
        isOn={tool.value.kind === "paint"}
        onClick={() => startPainting(editor)}
      />
    </div>
  );
}

export function LookBar({ editor, view }: { editor: Editor; view: View }) {
  const follows = (editor.simulation.current.value?.scene.view.follow ?? -1) >= 0;
  const names =
    editor.tool.value.kind === "paint" ? [] : (Object.keys(overlays) as (keyof typeof overlays)[]);
  return (
    <div class="view-bar view-looks" role="toolbar" aria-label="View">
      {names.map((name) => (
        <IconButton
          key={name}
          title={overlayLooks[name][0]}
          drawing={overlayLooks[name][1]}
          isOn={overlays[name].value}
          onClick={flip(overlays[name])}
        />
      ))}
      {names.length > 0 && <span class="divider" />}
      <IconButton
        title="Frame the selection (F)"
        drawing="M2 5.5V2h3.5M10.5 2H14v3.5M14 10.5V14h-3.5M5.5 14H2v-3.5M8 9.5a1.5 1.5 0 100-3 1.5 1.5 0 000 3z"
        onClick={() => view.frame()}
      />
      <IconButton
        title="Look through the scene's camera (C)"
        drawing="M1.5 4.5h9v7h-9zM10.5 7l4-2.5v7l-4-2.5"
        onClick={() => view.home()}
      />
      <IconButton
        title="Set the scene's camera to this view"
        drawing="M1.5 4.5h9v7h-9zM10.5 7l4-2.5v7l-4-2.5M6 6.3v3.4M4.3 8h3.4"
        onClick={() => view.saveCamera()}
      />
      {follows && (
        <IconButton
          title="Follow as the scene's camera does"
          drawing="M2 8h7M6.5 5.5L9 8l-2.5 2.5M12.5 9.5a1.5 1.5 0 100-3 1.5 1.5 0 000 3z"
          isOn={isFollowing.value}
          onClick={flip(isFollowing)}
        />
      )}
    </div>
  );
}

function Slider(props: {
  name: string;
  value: Signal<number>;
  min: number;
  max: number;
  step: number;
}) {
  const { name, value, ...range } = props;
  const take = (event: Event) => {
    value.value = (event.target as HTMLInputElement).valueAsNumber;
  };
  return (
    <label>
      {name}
      <input type="range" {...range} value={value.value} onInput={take} />
      <output>{value.value.toFixed(range.step < 1 ? 2 : 0)}</output>
    </label>
  );
}

const modes = [
  ["paint", "Paint", "Paints the value"],
  ["erase", "Erase", "Paints 0. Or hold Ctrl"],
  ["smooth", "Smooth", "Evens the weights out. Or hold Shift"],
] as const;

export function BrushPanel({
  editor,
  painting,
  path,
}: {
  editor: Editor;
  painting: Painting;
  path: Path;
}) {
  const { player, isPlaying } = editor.simulation;
  const name = path
    .slice(2)
    .filter((key) => key !== "map")
    .join(" ")
    .replaceAll("_", " ");
  const [low, high] = name === "pin" ? ["free", "pinned"] : ["0", "1"];
  const isAtRest = player.isAtRest.value;
  const choose = (mode: (typeof modes)[number][0]) => () => {
    brush.mode.value = mode;
  };
  const finish = () => {
    editor.tool.value = { kind: "select" };
  };
  return (
    <section class="view-bar view-brush" aria-label="Brush">
      <header>
        <h3>Painting {name === "pin" ? "pins" : name}</h3>
        <Button look="primary" title="Stop painting (Esc)" onClick={finish}>
          Done
        </Button>
      </header>
      <div>
        {modes.map(([mode, label, title]) => (
          <Button key={mode} title={title} isOn={brush.mode.value === mode} onClick={choose(mode)}>
            {label}
          </Button>
        ))}
      </div>
      <Slider name="Radius" value={brush.radius} {...BRUSH_RADII} step={1} />
      <Slider name="Strength" value={brush.strength} min={0.05} max={1} step={0.05} />
      <Slider name="Value" value={brush.value} min={0} max={1} step={0.01} />
      <div class="view-legend">
        {low}
        <span style={{ background: `linear-gradient(to right, ${HEAT.join()})` }} />
        {high}
      </div>
      <div>
        {(["Fill", "Clear", "Invert", "Smooth"] as const).map((action) => (
          <Button
            key={action}
            title={`${action} the whole map`}
            onClick={() => painting.apply(action)}
          >
            {action === "Smooth" ? "Blur" : action}
          </Button>
        ))}
      </div>
      <div>
        <label title="Also paints the far side">
          <input
            type="checkbox"
            checked={brush.goesThrough.value}
            onChange={flip(brush.goesThrough)}
          />
          Through
        </label>
        <label title="Holds the scene still, as it is made">
          <input
            type="checkbox"
            checked={isAtRest}
            onChange={isAtRest ? flip(isPlaying) : () => player.rest()}
          />
          Rest pose
        </label>
      </div>
      {painting.remark.value && <p>{painting.remark.value}</p>}
    </section>
  );
}
