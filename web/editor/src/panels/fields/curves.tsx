// Editors for [[fraction, value], …]: a curve of numbers, and a gradient of colours.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Json } from "../../scene_document.js";
import { tidy } from "../../timeline/keys.js";
import { Button } from "../../ui/button.js";
import { clamp, followDrag, shareIn } from "../../ui/drag.js";
import { takeDelete } from "../../ui/keyboard.js";
import { hexOf, NumberInput } from "./inputs.js";
import { JsonField } from "./json_field.js";
import { Row } from "./row.js";
import type { Slot } from "./slot.js";
import { type Spec, spec } from "./specs.js";
import { inputsFor } from "./value_row.js";

type Point = [fraction: number, value: Json];

const mostPoints = 64;

interface CurveProps {
  slot: Slot;
  row: Spec;
  /** What runs from 0 at its left to 1 at its right. */
  along: string;
}

interface Look {
  class: string;
  /** Of a point, from the top. */
  heightOf(value: Json): number;
  /** Of a point that is added or dragged to a place. */
  valueAt(x: number, y: number, old?: Json): Json;
  drawing: ComponentChildren;
}

function PointEditor({
  slot,
  row,
  along,
  points,
  look,
}: CurveProps & { points: Point[]; look: Look }) {
  const fraction = spec("at", "", { label: along, min: 0, max: 1 });
  const area = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useState(0);
  const index = Math.min(chosen, points.length - 1);
  const put = (list: Point[], i: number, at: number, value: Json, isDragging?: boolean) => {
    const x = tidy(clamp(at, list[i - 1]?.[0] ?? 0, list[i + 1]?.[0] ?? 1), 2);
    slot.set(
      list.map((point, j) => (j === i ? [x, value] : point)),
      isDragging,
    );
  };

  function grab(event: PointerEvent, list: Point[], i: number) {
    event.stopPropagation();
    if (event.button !== 0) return;
    choose(i);
    // Delete must mean this point, and not the emitter.
    setTimeout(() => area.current?.querySelectorAll("button")[i]?.focus());
    let [at, value] = list[i];
    const move = (next: PointerEvent) => {
      const [x, y] = shareIn(area.current as Element, next);
      [at, value] = [x, look.valueAt(x, y, value)];
      put(list, i, at, value, true);
    };
    if (list !== points) put(list, i, at, value, true);
    followDrag(event, move, (hasMoved) => (hasMoved || list !== points) && put(list, i, at, value));
  }
  function add(event: PointerEvent) {
    const [x, y] = shareIn(area.current as Element, event);
    const i = points.filter(([at]) => at <= x).length;
    if (points.length < mostPoints)
      grab(event, [...points.slice(0, i), [x, look.valueAt(x, y)], ...points.slice(i)], i);
  }
  const remove = (i: number) => points.length > 1 && slot.set(points.filter((_, j) => j !== i));

  const [at, value] = points[index];
  const tools = (
    <Button
      icon="trash"
      title="Remove the point"
      isDisabled={points.length < 2}
      onClick={() => remove(index)}
    />
  );
  return (
    <>
      <div class={look.class} title="Click to add a point; drag one to move it">
        <div ref={area} class="area" onPointerDown={add}>
          {look.drawing}
          {points.map(([x, y], i) => (
            <button
              key={`${i}`}
              type="button"
              class="handle"
              aria-label={`${row.label} point ${i + 1}`}
              aria-pressed={i === index}
              style={{
                left: `${100 * x}%`,
                top: `${100 * look.heightOf(y)}%`,
                background: hexOf(y),
              }}
              onPointerDown={(event) => grab(event, points, i)}
              onClick={() => choose(i)}
              onDblClick={() => remove(i)}
              onKeyDown={(event) => takeDelete(event, () => remove(i))}
            />
          ))}
        </div>
      </div>
      <Row label={`Point ${index + 1}`} help={`${along}, and the value there`} tools={tools}>
        <NumberInput
          spec={fraction}
          value={at}
          onChange={(x = 0, isDragging) => put(points, index, x, value, isDragging)}
        />
        {inputsFor({ ...row, label: `${row.label} of the point` }, value, (next, isDragging) =>
          put(points, index, at, next ?? value, isDragging),
        )}
      </Row>
    </>
  );
}

function curveLook(points: Point[], row: Spec): Look {
  const values = points.map(([, value]) => value as number);
  const ceiling = (x: number) => (x > 0 ? 2 ** Math.ceil(Math.log2(1.2 * x)) : 0);
  const bottom = -ceiling(-Math.min(...values));
  const top = row.max === 1 ? 1 : ceiling(Math.max(...values)) || 1;
  const heightOf = (value: Json) => (top - (value as number)) / (top - bottom);
  const line = [[0, values[0]], ...points, [1, values.at(-1)]]
    .map(([x, value]) => `${x},${heightOf(value as number)}`)
    .join(" ");
  return {
    class: "curve",
    heightOf,
    valueAt(_, y) {
      const value = Number((top - y * (top - bottom)).toPrecision(2));
      return clamp(tidy(value), row.min, row.max);
    },
    drawing: (
      <>
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,1 ${line} 1,1`} />
          <polyline points={line} />
        </svg>
        <small>{`${Number(top.toPrecision(3))} ${row.unit}`}</small>
      </>
    ),
  };
}

function gradientLook(points: Point[]): Look {
  const levels = (color: Json) =>
    [1, 3, 5].map((at) => Number.parseInt((hexOf(color) as string).slice(at, at + 2), 16) / 255);
  const stops = points.map(([x, color]) => `${hexOf(color)} ${100 * x}%`);
  return {
    class: "gradient",
    heightOf: () => 0.5,
    valueAt(x, _, old) {
      const i = points.filter(([at]) => at <= x).length;
      const [[x0, from], [x1, to]] = [points[Math.max(i - 1, 0)], points[i] ?? points[i - 1]];
      const share = x1 > x0 ? (x - x0) / (x1 - x0) : 0;
      return old ?? hexOf(levels(from).map((level, c) => level + share * (levels(to)[c] - level)));
    },
    drawing: (
      <i style={{ background: `linear-gradient(to right, ${[stops[0], ...stops].join()})` }} />
    ),
  };
}

export function CurveEditor({ slot, row, along }: CurveProps) {
  const isColor = row.type === "color";
  const isPoint = (point: Json) =>
    Array.isArray(point) &&
    typeof point[0] === "number" &&
    (isColor ? hexOf(point[1]) : typeof point[1] === "number");
  if (!Array.isArray(slot.own) || slot.own.length === 0 || !slot.own.every(isPoint))
    return <JsonField slot={slot} label={`${row.label} curve`} />;
  const points = slot.own as Point[];
  const look = isColor ? gradientLook(points) : curveLook(points, row);
  return <PointEditor slot={slot} row={row} along={along} points={points} look={look} />;
}
