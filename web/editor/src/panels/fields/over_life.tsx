// A look that may change over a particle's life: one value, a start and an end, or a curve.
import type { ComponentChildren } from "preact";
import { asList, asObject, isObject, isSame } from "../../document/json.js";
import type { Json } from "../../scene_document.js";
import { isKeyed, tidy } from "../../timeline/keys.js";
import { CurveEditor } from "./curves.js";
import { type Control, Subform } from "./form.js";
import { hexOf, isNumbers, Select } from "./inputs.js";
import { Row } from "./row.js";
import { type Slot, seenAs } from "./slot.js";
import { type Spec, toggle } from "./specs.js";
import { field, ValueRow } from "./value_row.js";

/** One value to stand for a range or for keys. */
function typical(row: Spec, value: Json | undefined): Json {
  const first = isKeyed(value) ? value.keys[0][1] : (value ?? (row.default as Json));
  if (row.type === "color") return hexOf(first) ?? hexOf(asList(first)[0]) ?? "#ffffff";
  const middle = isNumbers(first, 2) ? tidy((first[0] + first[1]) / 2) : first;
  return typeof middle === "number" ? Math.min(Math.max(middle, row.min), row.max) : 1;
}

export function OverLife({
  row,
  slot,
  tools,
}: {
  row: Spec;
  slot: Slot;
  tools?: ComponentChildren;
}) {
  const isColor = row.type === "color";
  const held = slot.own ?? slot.inherited;
  const parts = isObject(held) && !isKeyed(held) ? held : null;
  const mode = !parts ? "constant" : parts.curve ? "curve" : "ends";

  function choose(next: string) {
    const curve = asList(parts?.curve).map(asList);
    // A curve that fades in starts at nothing, so its peak stands for it.
    const peak = Math.max(...curve.map(([, value]) => Number(value)));
    const scaled = (value: Json, by: Json | undefined) =>
      isColor || by === undefined ? value : tidy(Number(value) * Number(typical(row, by)));
    const first = curve.length ? scaled(isColor ? curve[0][1] : peak, parts?.start) : parts?.start;
    const last = curve.length
      ? scaled(curve[curve.length - 1][1], parts?.end ?? parts?.start)
      : parts?.end;
    const start = typical(row, parts ? first : held);
    const faded = isColor ? "#ff5020" : 0;
    const end = parts ? typical(row, last ?? start) : faded;
    if (next === "constant") slot.set(start);
    else
      slot.set(
        next === "ends"
          ? { start, end }
          : {
              curve: [
                [0, start],
                [1, end],
              ],
            },
      );
  }
  const value = (label: string, own: Slot, isRequired: boolean) => (
    <ValueRow spec={{ ...row, label }} slot={own} isDrawn={isColor} isRequired={isRequired} />
  );
  const labelOf = (key: string) =>
    mode === "curve" && parts?.end === undefined
      ? "Times"
      : `${row.label} at ${key === "start" ? "birth" : "death"}`;
  const end = (key: string): Control => ({
    key,
    isIdle: mode === "curve",
    view: (own) => value(labelOf(key), own, mode === "ends"),
  });
  const unit = parts?.start === undefined ? row.unit : ""; // the ends carry it
  const single = { ...row, unit, type: isColor ? "color" : "float" } as const;
  const isDrawn = [parts?.start, parts?.end].some((part) => asList(part).length === 2);
  const controls = [
    mode === "curve" && {
      key: "curve",
      view: (own: Slot) => <CurveEditor slot={own} row={single} along="Fraction of life" />,
    },
    end("start"),
    end("end"),
    { ...field(toggle("linked", "One draw serves both ends")), isIdle: !isDrawn },
    isColor && {
      ...field(toggle("each_channel", "Red, green and blue each have a draw")),
      isIdle: !isDrawn,
    },
    isColor &&
      mode === "curve" &&
      field({
        ...toggle("pick", "Each particle keeps one random colour of the gradient"),
        label: "As a palette",
      }),
  ];
  // A start that is given alone is the end too.
  const inherited = parts?.start === undefined ? slot.inherited : { end: parts.start };
  const modes: [string, string][] = [
    ["constant", "Fixed"],
    ["ends", "Birth to death"],
    ["curve", isColor ? "Gradient" : "Curve"],
  ];
  const select = (
    <Select label={`${row.label} over life`} value={mode} options={modes} onChange={choose} />
  );
  if (!parts)
    return <ValueRow spec={row} slot={slot} isDrawn={isColor} tools={tools} beside={select} />;
  return (
    <>
      <Row label={row.label} help={row.help} slot={slot} tools={tools}>
        {select}
      </Row>
      <Subform slot={{ ...seenAs(slot, parts), inherited }} controls={controls} />
    </>
  );
}

/** A preset's ends, as a scene would write them. */
export function writtenEnds(ends: Json | undefined): Json | undefined {
  const simple = (end: Json) => {
    const pair = isObject(end) ? [hexOf(end.min), hexOf(end.max)] : asList(end);
    return isSame(pair[0], pair[1]) ? pair[0] : pair;
  };
  const { start, end, linked } = asObject(ends);
  if (start === undefined) return undefined;
  const [from, to] = [simple(start), simple(end)];
  if (isSame(from, to) && (linked || !Array.isArray(from))) return from;
  return { start: from, end: to, ...(linked && { linked }) };
}

/** The same with the curve that multiplies them, from the library's flat list of points. */
export function writtenCurve(ends: Json, numbers: number[], isColor: boolean): Json {
  const width = isColor ? 4 : 2;
  const curve = Array.from({ length: numbers.length / width }, (_, i) => {
    const [at, ...value] = numbers.slice(i * width, (i + 1) * width).map((x) => tidy(x));
    return [at, isColor ? (hexOf(value) as string) : value[0]];
  });
  const plain = writtenEnds(ends) as Json;
  const isNeutral = plain === 1 || plain === "#ffffff";
  if (isNeutral && curve.length === 1) return curve[0][1];
  const kept = { start: plain, ...(Array.isArray(plain) && { linked: true }) };
  const factors = isObject(plain) ? plain : isNeutral ? {} : kept;
  const { pick, each_channel } = asObject(ends);
  return { curve, ...factors, ...(pick && { pick }), ...(each_channel && { each_channel }) };
}
