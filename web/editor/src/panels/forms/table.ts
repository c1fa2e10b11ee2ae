// Makes a panel from a table of parameters. A row that the layout does not place goes under "More".
import type { Control, Group } from "../fields/form.js";
import { type MapTarget, parameter } from "../fields/maps.js";
import type { Spec } from "../fields/specs.js";

/** A row's key, perhaps with "=" and its label; "group.*" for the rest of a group; or a control. */
type Entry = string | Control | false;

export interface Layout extends Omit<Group, "controls"> {
  entries: Entry[];
  /** It does not apply, so only what the scene sets is shown. */
  isIdle?: boolean;
}

export function groupsFrom(rows: Spec[], layouts: Layout[], target: MapTarget = null): Group[] {
  const entries = layouts.flatMap((layout) => layout.entries);
  const placed = entries.flatMap((entry) => {
    if (typeof entry === "string") return [entry.split("=")[0]];
    return entry ? [entry.key, ...(entry.also ?? [])] : [];
  });
  const isIn = (key: string, group: string) => key === group || key.startsWith(`${group}.`);
  const unplaced = rows.filter(({ key }) => !placed.some((other) => isIn(key, other)));

  function controlsOf(entry: Entry): Control[] {
    if (typeof entry !== "string") return entry ? [entry] : [];
    const [key, label] = entry.split("=");
    const found = key.endsWith(".*")
      ? unplaced.filter((row) => isIn(row.key, key.slice(0, -2)))
      : rows.filter((row) => row.key === key);
    return found.map((row) => parameter({ ...row, label: label ?? row.label }, target));
  }
  const groups: Group[] = layouts.map(({ entries: own, isIdle, ...group }) => ({
    ...group,
    controls: own.flatMap(controlsOf).map((control) => (isIdle ? { ...control, isIdle } : control)),
  }));
  const rest = unplaced.filter(({ key }) => !placed.includes(`${key.split(".")[0]}.*`));
  const more = groups.find(({ title }) => title === "More");
  if (more) more.controls.push(...rest.map((row) => parameter(row, target)));
  else groups.push({ title: "More", controls: rest.map((row) => parameter(row, target)) });
  return groups;
}

export const idleUnless = (applies: boolean, control: Control): Control => ({
  ...control,
  isIdle: !applies,
});
