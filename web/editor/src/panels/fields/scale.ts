// How a drag changes a number. A table's range is what is allowed; a slider spans what is useful.
import { clamp } from "../../ui/drag.js";
import type { Spec } from "./specs.js";

type Span = NonNullable<Spec["slider"]>;

// The first whose pattern fits the key counts.
const spans: [RegExp, Span][] = [
  [/^bend\.stiffness/, [1e-7, 100, "log"]],
  [/^shear\.stiffness|rotation_stiffness/, [0.01, 1e6, "log"]],
  [/stiffness$|break_force/, [1, 1e6, "log"]],
  [/damping$/, [1e-4, 1, "log"]],
  [/^bend\.elastic_limit|angle/, [0, 180]],
  [/elastic_limit|max_strain|min_share|tolerance/, [1e-3, 1, "log"]],
  [/^(density|mass)$/, [0.01, 100, "log"]],
  [/^rest_length$|damping_ratio|friction$|^(mask|wind|link_stretch|air\..*)$/, [0, 2]],
  [/^tear$/, [1, 3]],
  [/frequency$/, [0.1, 60, "log"]],
  [/gravity_scale|inherit_velocity/, [-1, 2]],
  [/^(rate|rate_per_metre)$/, [0.1, 10000, "log"]],
  [/rotation_limit$/, [10, 2000, "log"]],
  [/^(drag|life|speed)$|speed_limit$|turbulence|gust_size/, [0.05, 50, "log"]],
  [/thickness|radius$|^size|^tail$|max_distance|backstop|max_offset|_distance$/, [1e-3, 10, "log"]],
  [/^alpha|smoothing/, [0, 1]],
  [/^(spread|layer)$/, [0, 360]],
];

export interface Scale {
  /** How much of the slider a value fills, or null if it has no ends. */
  shareOf(value: number): number | null;
  /** The value after a drag of this many pixels, along a slider that is `width` wide. */
  dragged(value: number, pixels: number, width: number): number;
}

const roundedTo = (value: number, step: number) => {
  const digits = Math.max(0, Math.ceil(-Math.log10(step)));
  return Number(value.toFixed(digits)) + 0;
};

function endless({ unit, min, max }: Spec, isWhole: boolean): Scale {
  const least = isWhole ? 0.15 : unit.startsWith("°") ? 1 : /\/s|Pa/.test(unit) ? 0.1 : 0.01;
  return {
    shareOf: () => null,
    dragged(value, pixels) {
      const from = Math.abs(value) < 1e9 ? value : 0;
      const step = Math.max(least, Math.abs(from) / 200);
      return clamp(roundedTo(from + pixels * step, isWhole ? 1 : step), min, max);
    },
  };
}

export function scaleOf(spec: Spec): Scale {
  const isWhole = spec.type === "uint" || spec.isWhole === true;
  const isVector = spec.type === "vec3" || spec.type === "vec2";
  const own: Span | undefined = spec.max - spec.min <= 10 ? [spec.min, spec.max] : undefined;
  const span = spec.slider ?? spans.find(([pattern]) => pattern.test(spec.key))?.[1] ?? own;
  if (!span || isVector) return endless(spec, isWhole);
  const isLog = span[2] === "log";
  const [low, high] = [Math.max(span[0], spec.min), Math.min(span[1], spec.max)];
  const warp = (value: number) => (isLog ? Math.log(Math.max(value, low)) : value);
  const reach = (value: number) =>
    Number.isFinite(value) ? (warp(value) - warp(low)) / (warp(high) - warp(low)) : 1;
  // Left of a scale that cannot reach it lies 0, which is most often "off".
  const hasZero = low > 0 && spec.min <= 0;
  return {
    shareOf: (value) => clamp(reach(value), 0, 1),
    dragged(value, pixels, width) {
      const from = Math.max(reach(value), isLog || hasZero ? 0 : -Infinity);
      const share = from + pixels / width;
      if (share <= 0 && hasZero) return 0;
      // One that was typed past an end has room to go on.
      const at = clamp(share, Math.min(0, from), from > 1 ? from + 0.5 : 1);
      const warped = warp(low) + at * (warp(high) - warp(low));
      const next = isLog
        ? Number(Math.exp(warped).toPrecision(2))
        : roundedTo(warped, (high - low) / 100);
      return clamp(isWhole ? Math.round(next) : next, spec.min, spec.max);
    },
  };
}
