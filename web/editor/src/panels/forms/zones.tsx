// Regions, and the zones that events test.
import { asObject } from "../../document/json.js";
import type { Control } from "../fields/form.js";
import { Subform } from "../fields/form.js";
import { Select } from "../fields/inputs.js";
import { pointsField } from "../fields/points.js";
import { Row } from "../fields/row.js";
import type { Slot } from "../fields/slot.js";
import { choice } from "../fields/specs.js";
import { field } from "../fields/value_row.js";
import { length, vector } from "./shared.js";

export const zones = {
  polygon: [
    [-1.5, 0],
    [1.5, 0],
    [1.5, 3],
    [-1.5, 3],
  ],
  box: { min: [-1, 0, -1], max: [1, 2, 1] },
  sphere: { center: [0, 1, 0], radius: 1 },
};

const zoneControls: Record<string, Control[]> = {
  polygon: [
    field(choice("plane", "Of the world, in which it lies", ["xy", "xz", "yz"], "xy")),
    pointsField("polygon", 2),
  ],
  box: [
    field(vector("box.min", "In the world"), true),
    field(vector("box.max", "In the world"), true),
  ],
  sphere: [
    field(vector("sphere.center", "In the world")),
    field(length("sphere.radius", "", 1), true),
  ],
};

const outside = field(
  choice("outside", "What becomes of a particle outside", ["hide", "kill"], "hide"),
);

/** An event's zone is `true` for the emitter's own region. */
export function zoneField(key: string, isRegion: boolean): Control {
  const label = isRegion ? "Region" : "Zone";
  function view(slot: Slot) {
    const zone = asObject(slot.own);
    const kind = Object.keys(zones).find((name) => name in zone) ?? "";
    const choose = (next: string) => {
      const kept = zone.outside ? { outside: zone.outside } : null;
      slot.set(
        next ? { [next]: zones[next as keyof typeof zones], ...kept } : isRegion ? undefined : true,
      );
      if (next === "polygon")
        slot.editor.tool.value = { kind: "points", path: [...slot.path, next] };
    };
    const none: [string, string] = ["", isRegion ? "Everywhere" : "Its region"];
    return (
      <>
        <Row label={label} help="A part of the world" slot={slot} isRequired={!isRegion}>
          <Select
            label={label}
            value={kind}
            options={[none, ...Object.keys(zones)]}
            onChange={choose}
          />
        </Row>
        {kind && <Subform slot={slot} controls={[isRegion && outside, ...zoneControls[kind]]} />}
      </>
    );
  }
  return { key, view };
}
