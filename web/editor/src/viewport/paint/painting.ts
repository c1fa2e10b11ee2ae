// Paints the map that the tool names. The document gets each stroke when it ends.
import { signal } from "@preact/signals";
import { type Scene, type Vector2, Vector3 } from "three";
import { asObject, isSame, isSamePath } from "../../document/json.js";
import type { Editor } from "../../editor.js";
import type { Path } from "../../scene_document.js";
import type { Maybe } from "../../simulation/reading.js";
import type { Run } from "../../simulation/run.js";
import type { Gesture } from "../gesture.js";
import { brush } from "../settings.js";
import type { Sketch } from "../sketch.js";
import { CORE, coverOf, findHidden, type Neighbours } from "./brush.js";
import { HeatMap } from "./heat_map.js";
import { findSubject } from "./subject.js";

// A map that is not there leaves these at full weight.
const isFullWithout = (path: Path) => /^(mass_map|mask|vertices)$/.test(String(path.at(-1)));

export class Painting {
  /** Why it cannot paint, or what the artist should know. */
  readonly remark = signal("");
  #on: { run: Run; path: Path; heat: HeatMap; neighbours?: Neighbours } | null = null;
  /** `of` is the map in the document that `values` stand for, once they have come. */
  #weights: { path: Path; of: Maybe; count: number; values?: Float32Array } | null = null;

  constructor(
    readonly editor: Editor,
    readonly sketch: Sketch,
    readonly scene: Scene,
    readonly redraw: () => void,
  ) {}

  /** Of what is painted, in the world. */
  get positions(): Float32Array | undefined {
    return this.#on?.heat.positions;
  }

  update(run: Run | null) {
    const tool = this.editor.tool.peek();
    const path = tool.kind === "paint" ? tool.path : null;
    if (this.#on && (this.#on.run !== run || !path || !isSamePath(path, this.#on.path))) {
      this.#on.heat.dispose();
      this.#on = null;
    }
    if (!path) this.#weights = null;
    else if (run && !this.#on) this.#begin(run, path);
    if (!this.#on) return;
    const { heat } = this.#on;
    this.#weigh(this.#on.path, heat.subject.count);
    heat.update(this.#weights?.values ?? new Float32Array(heat.subject.count));
  }

  #begin(run: Run, path: Path) {
    const subject = findSubject(run, path);
    if (typeof subject === "string") {
      this.remark.value = subject;
      return;
    }
    const coarse = `The weights are on the ${subject.count} vertices that it has before subdividing.`;
    this.remark.value = subject.isSubdivided ? coarse : "";
    this.#on = { run, path, heat: new HeatMap(subject) };
    this.scene.add(this.#on.heat.mesh);
  }

  #weigh(path: Path, count: number) {
    const { document, cooker } = this.editor;
    const [known, of] = [this.#weights, document.get(path)];
    if (known?.count === count && isSamePath(known.path, path) && isSame(known.of, of)) return;
    const weights: NonNullable<typeof known> = { path, of, count };
    this.#weights = weights;
    const take = (values: number[]) => {
      if (values.length !== count)
        throw new Error(`It has ${values.length} weights for ${count} points.`);
      weights.values = Float32Array.from(values, (value) => Math.min(Math.max(value, 0), 1));
      this.redraw();
    };
    const { values, invert } = asObject(of);
    if (Array.isArray(values) && values.length === count && !invert) take(values as number[]);
    else if (typeof of === "number") take(new Array(count).fill(of));
    else if (of === undefined && path[0] !== "deformers")
      take(new Array(count).fill(Number(isFullWithout(path))));
    else
      cooker
        .weigh(document.text.peek(), path)
        .then(take)
        .catch(({ message }: Error) => {
          this.remark.value = `Starting afresh. ${message}`;
          take(new Array(count).fill(0));
        });
  }

  #neighbours(): Neighbours | undefined {
    if (this.#on) this.#on.neighbours ??= this.#on.heat.subject.findNeighbours();
    return this.#on?.neighbours;
  }

  #commit(label: string, values: Float32Array) {
    const weights = this.#weights;
    if (weights?.values !== values) return;
    const rounded = Array.from(values, (value) => Math.round(value * 1000) / 1000);
    values.set(rounded);
    weights.of = { values: rounded };
    this.editor.document.edit(label, [{ path: weights.path, value: weights.of }]);
  }

  /** Changes the whole map. */
  apply(action: "Fill" | "Clear" | "Invert" | "Smooth") {
    const values = this.#weights?.values;
    if (!values) return;
    this.#neighbours()?.weld(values);
    if (action === "Smooth") this.#neighbours()?.smooth(values, () => 1);
    else if (action === "Invert") values.set(values.map((value) => 1 - value));
    else values.fill(action === "Fill" ? brush.value.peek() : 0);
    this.#commit(`${action} the map`, values);
  }

  /** Where each point is on the screen, and whether the brush is kept from it. */
  #look({ positions, subject }: HeatMap) {
    const { camera, size } = this.sketch;
    const [seen, point] = [new Float32Array(positions.length), new Vector3()];
    for (let i = 0; i < positions.length; i += 3) {
      const depth = -point.fromArray(positions, i).applyMatrix4(camera.matrixWorldInverse).z;
      const { x, y } = point.applyMatrix4(camera.projectionMatrix);
      seen[i] = depth > 0 ? ((1 + x) * size.x) / 2 : Number.NaN;
      seen[i + 1] = ((1 - y) * size.y) / 2;
      seen[i + 2] = 1 / depth;
    }
    const hides = !brush.goesThrough.peek() && subject.triangles;
    return { seen, isHidden: hides ? findHidden(seen, hides, size) : () => false };
  }

  press(at: Vector2, mode = brush.mode.peek()): Gesture | null {
    const values = this.#weights?.values;
    if (!this.#on || !values) return null;
    const { player, isHeld } = this.editor.simulation;
    const [before, covers] = [values.slice(), new Float32Array(values.length)];
    const [radius, strength] = [brush.radius.peek(), brush.strength.peek()];
    const goal = mode === "erase" ? 0 : brush.value.peek();
    if (mode === "smooth") this.#neighbours()?.weld(values);
    let [from, changes, view] = [at, player.changes, this.#look(this.#on.heat)];
    const move = (to: Vector2) => {
      if (changes !== player.changes && this.#on)
        [changes, view] = [player.changes, this.#look(this.#on.heat)];
      const { seen, isHidden } = view;
      const shareOf = (i: number) => {
        const cover = coverOf(seen[3 * i], seen[3 * i + 1], from, to, radius);
        return cover > 0 && !isHidden(i) ? strength * cover : 0;
      };
      if (mode === "smooth") this.#neighbours()?.smooth(values, shareOf);
      // Going over a place again in one stroke adds nothing, so the mouse's speed does not show.
      else
        for (let i = 0; i < values.length; i++) {
          covers[i] = Math.max(covers[i], shareOf(i));
          values[i] = before[i] + covers[i] * (goal - before[i]);
        }
      from = to;
      this.redraw();
    };
    isHeld.value = true;
    move(at);
    return {
      move,
      end: () => {
        isHeld.value = false;
        if (values.some((value, i) => value !== before[i])) this.#commit("Paint", values);
      },
    };
  }

  draw(pointer: Vector2 | null) {
    if (!this.#on || !this.#weights?.values) return;
    this.#on.heat.draw(this.sketch, this.#weights.values);
    const radius = brush.radius.peek();
    this.sketch.ring(pointer, radius, { color: "#000", width: 3, alpha: 0.4 });
    this.sketch.ring(pointer, radius, { color: "#fff" });
    this.sketch.ring(pointer, radius * CORE, { color: "#fff", alpha: 0.4, isDashed: true });
  }
}
