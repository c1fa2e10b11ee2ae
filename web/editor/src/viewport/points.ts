// Shows a node's path and a region's polygon, and drags, adds and removes their points.
import { World } from "supple";
import { Matrix4, Plane, type Vector2, Vector3 } from "three";
import { asList, asObject, isSame } from "../document/json.js";
import type { Editor } from "../editor.js";
import type { Path } from "../scene_document.js";
import type { Maybe } from "../simulation/reading.js";
import type { Run } from "../simulation/run.js";
import { type Gesture, tidy } from "./gesture.js";
import { entryOf, matrixOf, nodeAt, selectedNode } from "./selected.js";
import { colors } from "./settings.js";
import { nearestOnSegment, type Sketch } from "./sketch.js";
import { vector } from "./wires.js";

const REACH = 10; // pixels
const SAMPLES = 160;

/** The curve as the library itself runs it. */
function tracePath(points: number[][], closed: boolean): Vector3[] {
  const world = new World();
  try {
    const node = world.createNode();
    node.setPath({ points, closed });
    node.setPath({ points, closed, speed: (node.pathLength * world.stepRate) / SAMPLES });
    return Array.from({ length: SAMPLES + 1 }, (_, i) => {
      if (i > 0) world.step(1 / world.stepRate);
      return vector(node.getTransform().position);
    });
  } catch {
    return points.map(vector); // the cooker says what is wrong with them
  } finally {
    world.dispose();
  }
}

let traced: { of: Maybe; curve: Vector3[] } | undefined;

/** The points at a path in the document, as they stand in the world. */
export class Points {
  readonly places: Vector3[];
  readonly #values: number[][];
  readonly #isPolygon: boolean;
  readonly #isClosed: boolean;
  /** A polygon's x and y are the first two axes of this. */
  readonly #space: Matrix4;

  constructor(
    readonly editor: Editor,
    run: Run,
    readonly path: Path,
  ) {
    const { document } = editor;
    const owner = asObject(document.get(path.slice(0, -1)));
    this.#isPolygon = path.at(-1) === "polygon";
    this.#isClosed = this.#isPolygon || owner.closed === true;
    this.#values = asList(document.get(path)).map((point) => asList(point).map(Number));
    if (this.#isPolygon) {
      const order = { xz: [0, 2, 1], yz: [1, 2, 0] }[String(owner.plane)] ?? [0, 1, 2];
      const [u, v, w] = order.map((axis) => new Vector3().setComponent(axis, 1));
      this.#space = new Matrix4().makeBasis(u, v, w);
    } else {
      const node = run.take.scene.nodes[nodeAt(run, document, path[1] as number)];
      this.#space = matrixOf(run, node?.parent ?? -1);
    }
    this.places = this.#values.map(([x, y, z = 0]) =>
      new Vector3(x, y, z).applyMatrix4(this.#space),
    );
  }

  /** Those being edited, or else those of the selection. */
  static find(editor: Editor, run: Run): Points | null {
    const [tool, selection] = [editor.tool.peek(), editor.selection.peek()];
    const node = selectedNode(run, selection);
    let path: Path = [];
    if (tool.kind === "points") path = tool.path;
    else if (selection.kind === "item") path = [...selection.path, "region", "polygon"];
    else if (node >= 0) path = ["nodes", entryOf(run, editor.document, node), "path", "points"];
    return Array.isArray(editor.document.get(path)) ? new Points(editor, run, path) : null;
  }

  #curve(): Vector3[] {
    if (this.#isPolygon) return [...this.places, ...this.places.slice(0, 1)];
    const of = [this.#values, this.#isClosed];
    if (!traced || !isSame(traced.of, of))
      traced = { of, curve: tracePath(this.#values, this.#isClosed) };
    return traced.curve.map((point) => point.clone().applyMatrix4(this.#space));
  }

  #pointAt(sketch: Sketch, at: Vector2 | null): number {
    const distances = this.places.map(
      (place) => (at && sketch.project(place)?.distanceTo(at)) ?? Infinity,
    );
    const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
    return least < REACH ? distances.indexOf(least) : -1;
  }

  /** Where on the curve a new point would go, and its place in the list. */
  #gapAt(sketch: Sketch, at: Vector2): { place: Vector3; index: number } | null {
    const curve = this.#curve();
    let [best, least] = [-1, REACH];
    const place = new Vector3();
    for (let i = 1; i < curve.length; i++) {
      const [a, b] = [sketch.project(curve[i - 1]), sketch.project(curve[i])];
      const near = a && b && nearestOnSegment(at.x, at.y, a, b);
      if (!near || near.distance >= least) continue;
      [best, least] = [i, near.distance];
      place.lerpVectors(curve[i - 1], curve[i], near.share);
    }
    if (best < 0) return null;
    const sampleOf = (point: Vector3) =>
      curve.reduce(
        (found, each, i) => (each.distanceTo(point) < curve[found].distanceTo(point) ? i : found),
        0,
      );
    const passed = 1 + this.places.slice(1).filter((point) => sampleOf(point) < best).length;
    return { place, index: this.#isPolygon ? best : passed };
  }

  draw(sketch: Sketch, pointer: Vector2 | null) {
    sketch.line(this.#curve(), { color: colors.path, width: 1.5 });
    sketch.dots(this.places, 4.5, { color: "#fff" });
    const lit = this.places[this.#pointAt(sketch, pointer)];
    const gap = pointer && this.#pointAt(sketch, pointer) < 0 && this.#gapAt(sketch, pointer);
    if (lit) sketch.dots([lit], 6, { color: colors.selected });
    if (gap) sketch.ring(sketch.project(gap.place), 5, { color: colors.selected, width: 1.5 });
  }

  /** Returns whether there was one. */
  remove(sketch: Sketch, at: Vector2): boolean {
    const index = this.#pointAt(sketch, at);
    const fewest = this.#isClosed ? 3 : 2;
    if (index < 0) return false;
    if (this.places.length <= fewest)
      this.editor.say("note", `It needs at least ${fewest} points.`);
    else
      this.editor.document.edit("Remove a point", [
        { path: this.path, value: this.#values.filter((_, i) => i !== index) },
      ]);
    return true;
  }

  /** Takes a point, or adds one on the curve. A path's stays level, or if `isUpright` in the view. */
  press(sketch: Sketch, at: Vector2, isUpright: boolean): Gesture | null {
    const taken = this.#pointAt(sketch, at);
    const start =
      taken >= 0 ? { place: this.places[taken], index: taken } : this.#gapAt(sketch, at);
    if (!start) return null;
    const facing = sketch.camera.getWorldDirection(new Vector3());
    const isLevel = !isUpright && Math.abs(facing.y) > 0.15;
    const normal = this.#isPolygon
      ? new Vector3().setFromMatrixColumn(this.#space, 2)
      : isLevel
        ? new Vector3(0, 1, 0)
        : facing.setY(0).normalize();
    const plane = new Plane().setFromNormalAndCoplanarPoint(normal, start.place);
    const toSpace = this.#space.clone().invert();
    const label = taken >= 0 ? "Move a point" : "Add a point";
    const value = [...this.#values];
    const write = (isDragging: boolean) =>
      this.editor.document.edit(label, [{ path: this.path, value: [...value] }], isDragging);
    const put = (place: Vector3, replaced: number) => {
      const xyz = place.clone().applyMatrix4(toSpace).toArray();
      value.splice(
        start.index,
        replaced,
        xyz.slice(0, this.#isPolygon ? 2 : 3).map((x) => tidy(x)),
      );
      write(true);
    };
    if (taken < 0) put(start.place, 0);
    return {
      move(to) {
        const place = sketch.casterAt(to).ray.intersectPlane(plane, new Vector3());
        if (place) put(place, 1);
      },
      end: () => write(false),
    };
  }
}
