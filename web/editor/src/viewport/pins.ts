// Shows where bodies are pinned.
import { SoftBody } from "supple";
import { Vector3 } from "three";
import { asObject, isSame } from "../document/json.js";
import type { Editor } from "../editor.js";
import type { Maybe } from "../simulation/reading.js";
import type { Run } from "../simulation/run.js";
import { spreadOver } from "../simulation/spread.js";
import { colors } from "./settings.js";
import type { Sketch } from "./sketch.js";

const MOST_DOTS = 1500;

export class Pins {
  /** By the body's place in its list. `of` is what the weights were found for. */
  readonly #known = new Map<unknown, { of: Maybe; values: number[]; isAsked: boolean }>();

  constructor(
    readonly editor: Editor,
    readonly redraw: () => void,
  ) {}

  #valuesOf(run: Run, object: number): number[] {
    const { document, cooker } = this.editor;
    const path = [...run.take.cooked.objects[object], "pin"];
    const { scene, file } = run.take;
    const pin = document.get(path);
    if (pin === undefined) return [];
    const { values, invert } = asObject(pin);
    if (values && !invert) return values as number[];
    const of = [pin, file, scene.meshes[scene.objects[object].mesh].vertexCount];
    const known = this.#known.get(path[1]);
    if (known && (known.isAsked || isSame(known.of, of))) return known.values;
    const asked = { of, values: known?.values ?? [], isAsked: true };
    this.#known.set(path[1], asked);
    const show = (values: number[]) => {
      Object.assign(asked, { values, isAsked: false });
      this.redraw();
    };
    cooker.weigh(document.text.peek(), path).then(show, () => show([]));
    return asked.values;
  }

  draw(sketch: Sketch, run: Run) {
    for (const [object, body] of run.view.instance.objects.entries()) {
      if (!(body instanceof SoftBody)) continue;
      let weights: Float32Array;
      try {
        weights = spreadOver(run.take.scene, object, this.#valuesOf(run, object));
      } catch {
        continue; // it has none, or they are of the mesh that it had before
      }
      const positions = new Float32Array(3 * body.vertexCount);
      body.read(positions);
      for (const isHeld of [false, true]) {
        const vertices = [...weights.keys()].filter(
          (i) => weights[i] > 0.02 && weights[i] >= 1 === isHeld,
        );
        const stride = Math.ceil(vertices.length / MOST_DOTS);
        const points = vertices
          .filter((_, i) => i % stride === 0)
          .map((i) => new Vector3().fromArray(positions, 3 * i));
        sketch.dots(points, isHeld ? 2 : 1.3, { color: colors.pin, alpha: isHeld ? 1 : 0.45 });
      }
    }
  }
}
