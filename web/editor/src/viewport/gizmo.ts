// Handles that move, turn and scale the selection, while it runs.
import { type Camera, Object3D, type Scene, type Vector2, Vector3 } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import type { Editor } from "../editor.js";
import type { Edit, Json } from "../scene_document.js";
import type { Run } from "../simulation/run.js";
import { isKeyed, withKey } from "../timeline/keys.js";
import { pauseToKey } from "../timeline/playhead.js";
import type { Gesture } from "./gesture.js";
import { findMovable, type Mode, type Movable } from "./movable.js";
import type { Sketch } from "./sketch.js";

const MIDDLE = 16; // pixels
const labels = { move: "Move", rotate: "Turn", scale: "Scale" };

export class Gizmo {
  readonly #controls: TransformControls;
  readonly #space = new Object3D();
  readonly #proxy = new Object3D();
  #target: { movable: Movable; mode: Mode } | null = null;

  constructor(
    readonly editor: Editor,
    readonly sketch: Sketch,
    camera: Camera,
    scene: Scene,
  ) {
    this.#controls = new TransformControls(camera);
    this.#controls.setColors("#f2545b", "#7bd45a", "#4f8dff", "#ffe27a");
    this.#controls.size = 0.8;
    this.#space.matrixAutoUpdate = this.#space.visible = false;
    scene.add(this.#space.add(this.#proxy), this.#controls.getHelper());
  }

  get isShown(): boolean {
    return this.#target !== null;
  }

  /** Puts it on the selection. During a drag the mouse alone moves it. */
  update(run: Run | null) {
    if (this.#controls.dragging) return;
    const { kind } = this.editor.tool.peek();
    const mode = kind in labels ? (kind as Mode) : null;
    let movable: Movable | null = null;
    try {
      movable = run && mode && findMovable(this.editor, run, mode);
    } catch {} // a value is malformed, as the cooker says
    this.#target = mode && movable && { movable, mode };
    if (!mode || !movable) {
      this.#controls.detach();
      return;
    }
    this.#space.matrix.copy(movable.space);
    this.#proxy.position.copy(movable.pose.position);
    this.#proxy.quaternion.copy(movable.pose.quaternion);
    this.#proxy.scale.copy(movable.pose.scale);
    this.#space.updateMatrixWorld(true);
    this.#controls.attach(this.#proxy).setMode(mode === "move" ? "translate" : mode);
  }

  // The controls' types ask for an event, and their code for this.
  #pointer({ x, y }: Vector2, button: number) {
    const { size } = this.sketch;
    return { x: (2 * x) / size.x - 1, y: 1 - (2 * y) / size.y, button } as unknown as PointerEvent;
  }

  /** Returns whether another handle is now lit. */
  hover(at: Vector2): boolean {
    const { axis } = this.#controls;
    this.#controls.pointerHover(this.#pointer(at, -1));
    // The axes' handles reach the middle, where a drag along one would scale without end.
    const middle = this.sketch.project(this.#proxy.getWorldPosition(new Vector3()));
    const isOnMiddle = this.#target?.mode === "scale" && middle && middle.distanceTo(at) < MIDDLE;
    if (isOnMiddle && !this.#controls.dragging) this.#controls.axis = "XYZ";
    return axis !== this.#controls.axis;
  }

  press(at: Vector2): Gesture | null {
    const controls = this.#controls;
    this.hover(at);
    if (!this.#target || !controls.axis) return null;
    const { document, simulation } = this.editor;
    const { movable, mode } = this.#target;
    const before = movable.write(mode, movable.pose).map(({ path }) => document.get(path));
    const writers = before.map((old) => {
      if (!isKeyed(old)) return (value: Json) => value;
      const time = pauseToKey(simulation, old);
      return (value: Json) => withKey(old, time, value);
    });
    controls.getHelper().updateMatrixWorld();
    controls.pointerDown(this.#pointer(at, 0));
    let edits: Edit[] = [];
    return {
      move: (to) => {
        controls.pointerMove(this.#pointer(to, -1));
        // From the middle handle the controls' own ratio leaps, since it starts from next to nothing.
        if (mode === "scale" && controls.axis === "XYZ")
          this.#proxy.scale
            .copy(movable.pose.scale)
            .multiplyScalar(2 ** ((to.x - at.x - to.y + at.y) / 150));
        const setup = edits.length ? [] : movable.setup;
        edits = movable.write(mode, this.#proxy).map(({ path, value }, i) => ({
          path,
          value: writers[i](value as Json),
        }));
        document.edit(labels[mode], [...setup, ...edits], true);
      },
      end: () => {
        controls.pointerUp(this.#pointer(at, 0));
        if (edits.length) document.edit(labels[mode], edits);
      },
    };
  }
}
