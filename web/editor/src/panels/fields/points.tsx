import { isSamePath } from "../../document/json.js";
import { tidy } from "../../timeline/keys.js";
import { Button } from "../../ui/button.js";
import type { Control } from "./form.js";
import { isNumbers } from "./inputs.js";
import { JsonField } from "./json_field.js";
import { Row } from "./row.js";
import { items, type Slot } from "./slot.js";
import { spec } from "./specs.js";
import { inputsFor } from "./value_row.js";

const mostRows = 24;

interface PointsProps {
  slot: Slot;
  /** The numbers of each point. */
  width: 2 | 3;
  /** The view has handles for them. */
  isDraggable: boolean;
}

function Points({ slot, width, isDraggable }: PointsProps) {
  const { tool } = slot.editor;
  const isOn = tool.value.kind === "points" && isSamePath(tool.value.path, slot.path);
  const toggle = () => {
    tool.value = isOn ? { kind: "select" } : { kind: "points", path: slot.path };
  };
  const points = items(slot).map(({ own }) => own);
  const arePlain = points.length <= mostRows && points.every((point) => isNumbers(point, width));
  const insertAfter = (i: number) => {
    const list = points as number[][];
    const [from, to] = [list[i], list[i + 1] ?? list[0]];
    const middle = from.map((x, axis) => tidy((x + to[axis]) / 2));
    slot.set([...list.slice(0, i + 1), middle, ...list.slice(i + 1)]);
  };
  const rows = items(slot).map((point, i) => {
    const label = `Point ${i + 1}`;
    const row = spec("point", "", { label, type: width === 2 ? "vec2" : "vec3" });
    const tools = (
      <>
        <Button icon="add" title={`Add a point after ${i + 1}`} onClick={() => insertAfter(i)} />
        <Button
          icon="close"
          title={`Remove point ${i + 1}`}
          isDisabled={points.length <= (width === 2 ? 3 : 2)}
          onClick={() => point.set(undefined)}
        />
      </>
    );
    return (
      <Row key={label} label={label} tools={tools}>
        {inputsFor(row, point.own, point.set)}
      </Row>
    );
  });
  return (
    <>
      {isDraggable && (
        <div class="actions">
          <Button icon="points" isOn={isOn} onClick={toggle}>
            Drag the points in the view
          </Button>
        </div>
      )}
      {arePlain && points.length > 0 ? rows : <JsonField slot={slot} label="Points" />}
    </>
  );
}

export const pointsField = (key: string, width: 2 | 3, isDraggable = true): Control => ({
  key,
  view: (slot) => <Points slot={slot} width={width} isDraggable={isDraggable} />,
});
