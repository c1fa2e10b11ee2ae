// Draws the run on show when something has changed, and hands the mouse to the tools.
import { computed, effect, signal, untracked } from "@preact/signals";
import { Box3, Vector2, Vector3 } from "three";
import { isSame } from "../document/json.js";
import type { Editor, Selection } from "../editor.js";
import { itemsOf } from "../simulation/reading.js";
import { Run } from "../simulation/run.js";
import { boundsOf } from "./bounds.js";
import { CameraRig } from "./camera_rig.js";
import { type Gesture, tidy } from "./gesture.js";
import { Gizmo } from "./gizmo.js";
import { drawMarks } from "./marks.js";
import { Painting } from "./paint/painting.js";
import { pick } from "./picking.js";
import { Pins } from "./pins.js";
import { Points } from "./points.js";
import { startPulling } from "./pulling.js";
import { drawnFor, placeOf, selectedNode } from "./selected.js";
import { brush, isFollowing, overlays } from "./settings.js";
import { Sketch } from "./sketch.js";
import { SoftwareGpu } from "./software_gpu.js";
import { Strain } from "./strain.js";
import { Studio } from "./studio.js";

const CLICK = 4; // pixels that the mouse may move in one
const pixelRatio = () => Math.min(devicePixelRatio, 2);
const everything: Selection = { kind: "world" };

/** When this changes, there is something else to look at. */
const castOf = ({ take: { scene, value } }: Run) => [
  scene.meshes.length > 0,
  ...itemsOf(value.emitters).map(({ preset, file }) => preset ?? file ?? ""),
];

export class View {
  readonly painting: Painting;
  /** A path or a polygon is on show. */
  readonly hasPoints = signal(false);
  readonly #rig: CameraRig;
  readonly #studio: Studio;
  readonly #sketch: Sketch;
  readonly #gizmo: Gizmo;
  readonly #pins: Pins;
  readonly #software: SoftwareGpu;
  readonly #strain = new Strain();
  #run: Run | null = null;
  #camera: unknown;
  #pointer: Vector2 | null = null;
  #gesture: Gesture | null = null;
  #pressedAt: Vector2 | null = null;
  #isPlacing = false;
  #changes = -1;
  /** Only the sketch is drawn again for the mouse's moves. */
  #stale: "nothing" | "sketch" | "picture" = "picture";

  constructor(
    readonly editor: Editor,
    readonly element: HTMLElement,
  ) {
    const [picture, sketch] = element.querySelectorAll("canvas");
    const redraw = () => {
      this.#stale = "picture";
    };
    this.#listen(); // before the camera's controls, which get what the tools leave
    this.#rig = new CameraRig(element, redraw);
    this.#studio = new Studio(picture);
    this.#studio.scene.add(this.#strain.group);
    this.#software = new SoftwareGpu(this.#studio.renderer.getContext() as WebGL2RenderingContext);
    editor.simulation.player.isScreenBehind = () => this.#software.isDrawing;
    this.#sketch = new Sketch(sketch, this.#rig.camera);
    this.#gizmo = new Gizmo(editor, this.#sketch, this.#rig.camera, this.#studio.front);
    this.#pins = new Pins(editor, redraw);
    this.painting = new Painting(editor, this.#sketch, this.#studio.scene, redraw);
    picture.addEventListener("webglcontextrestored", redraw);
    new ResizeObserver(() => this.#resize()).observe(element);
    effect(() => {
      const { selection, tool, simulation } = editor;
      for (const each of [
        selection,
        tool,
        simulation.current,
        brush.radius,
        this.#software.resolution,
        ...Object.values(overlays),
      ])
        each.value;
      redraw();
    });
    this.#restWhilePainting();
    editor.simulation.onFrame(() => this.#frame());
  }

  #restWhilePainting() {
    const { tool, simulation } = this.editor;
    const isPainting = computed(() => tool.value.kind === "paint");
    effect(() => {
      if (!isPainting.value) return;
      const wasPlaying = simulation.isPlaying.peek();
      untracked(() => simulation.player.rest());
      return () => {
        if (!simulation.player.isAtRest.peek()) return;
        simulation.seek(0);
        simulation.isPlaying.value = wasPlaying;
      };
    });
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width || !height) return;
    const ratio = pixelRatio();

    Object.assign(this.#sketch.context.canvas, { width: width * ratio, height: height * ratio });
    this.#sketch.size.set(width, height);
    this.#rig.camera.aspect = width / height;
    this.#stale = "picture";
    this.#frame();
  }

  /** The selection, or with none the whole scene. */
  frame() {
    const { positions } = this.painting;
    if (positions) this.#rig.frame(new Box3().setFromArray(positions));
    else if (this.#run) this.#rig.frame(boundsOf(this.#run, this.editor.selection.peek()));
    this.#stale = "picture";
  }

  /** Goes to the scene's own camera, or without one frames it all. */
  home(glides = true) {
    const [run, take] = [this.#run, this.editor.simulation.player.take];
    if (!run || !take) return;
    const { view } = take.scene;
    const shift = new Vector3();
    if (view.follow >= 0 && run.time !== 0) {
      const start = new Run(run.take, run.textures);
      start.catchUp(0);
      start.stage.pull();
      start.view.root.updateMatrixWorld();
      shift.subVectors(placeOf(run, view.follow), placeOf(start, view.follow));
      start.dispose();
    }
    this.#rig.place(view, () => boundsOf(run, everything), shift, glides);
    this.#stale = "picture";
  }

  /** Makes the scene's camera look as the view now does. */
  saveCamera() {
    const { camera, controls, distance } = this.#rig;
    const run = this.#run;
    const follow = run?.take.scene.view.follow ?? -1;
    if (follow >= 0 && run && run.time > 0) {
      this.editor.say("note", "This camera follows a node. Go to the start, and then set it.");
      return;
    }
    const listOf = (point: Vector3) => point.toArray().map((x) => tidy(x, 10 * distance));
    this.editor.document.edit("Set the camera", [
      { path: ["camera", "position"], value: listOf(camera.position) },
      { path: ["camera", "target"], value: listOf(controls.target) },
    ]);
  }

  /** What has just been added is selected, and must not be out of sight. */
  #reveal(run: Run) {
    const box = boundsOf(run, this.editor.selection.peek());
    const { x, y, z } = box.getCenter(new Vector3()).project(this.#rig.camera);
    const isHidden = Math.max(Math.abs(x), Math.abs(y)) > 0.9 || z > 1;
    if (isHidden && !box.isEmpty()) this.#rig.frame(boundsOf(run, everything));
  }

  #track(run: Run, before: Run | null) {
    const { follow } = run.take.scene.view;
    const isNewFile = run.take.file !== before?.take.file;
    if (isNewFile || follow !== before?.take.scene.view.follow) this.#rig.follow(null);
    this.#rig.follow(
      follow >= 0 && isFollowing.peek() && !this.#isPlacing ? placeOf(run, follow) : null,
    );
    const { view } = (this.editor.simulation.player.take ?? run.take).scene;
    const camera = [view.position, view.target, view.fov];
    const isRecast = before && run !== before && !isSame(castOf(run), castOf(before));
    const isLost = isRecast && !this.#rig.isMoved && !view.hasPosition;
    if (isNewFile || isLost || !isSame(camera, this.#camera as typeof camera))
      this.home(!isNewFile);
    else if (before && run.take.scene.nodes.length > before.take.scene.nodes.length)
      this.#reveal(run);
    this.#camera = camera;
  }

  #frame() {
    const { player } = this.editor.simulation;
    const [run, before] = [player.run.peek(), this.#run];
    if (player.isScrubbing || this.#sketch.size.x <= 1) return;
    if (player.changes !== this.#changes) this.#stale = "picture";
    this.#changes = player.changes;
    if (this.#stale === "picture") {
      this.#run = run;
      const { camera } = this.#rig;
      if (run !== before) this.#studio.show(run);
      if (run) {
        run.stage.pull(camera);
        run.view.root.updateMatrixWorld();
        this.#track(run, before);
      }
      const isGliding = this.#rig.update();
      if (run && run.take.file !== before?.take.file) run.stage.pull(camera);
      const isPainting = this.editor.tool.peek().kind === "paint";
      this.#strain.update(overlays.strain.peek() && !isPainting ? run : null, camera.position);
      this.painting.update(run);
      this.#gizmo.update(run);
      const selected = run && !isPainting ? drawnFor(run, this.editor.selection.peek()) : [];
      this.#studio.resize(this.#sketch.size, pixelRatio() * this.#software.resolution.peek());
      this.#studio.render(this.#rig, selected, player.take?.scene.view);
      this.#software.mark();
      this.#stale = isGliding ? "picture" : "nothing";
    } else if (this.#stale === "sketch") this.#stale = "nothing";
    else return;
    this.#sketch.clear();
    if (run) this.#draw(run);
  }

  #draw(run: Run) {
    const { tool, selection } = this.editor;
    const [sketch, pointer] = [this.#sketch, this.#pointer];
    if (tool.peek().kind === "paint") return this.painting.draw(pointer);
    if (overlays.pins.peek()) this.#pins.draw(sketch, run);
    drawMarks(sketch, run, selection.peek(), this.editor.document.value.peek());
    const points = Points.find(this.editor, run);
    this.hasPoints.value = points !== null;
    points?.draw(sketch, pointer);
    const picks = pointer && !this.#pressedAt && !this.#gesture && tool.peek().kind !== "pull";
    const hovered = selectedNode(run, (picks && sketch.pick(pointer)) || everything);
    if (hovered < 0) return;
    sketch.dots([placeOf(run, hovered)], 3.5, { color: "#fff" });
    sketch.label(placeOf(run, hovered), run.take.cooked.nodes[hovered].reference, "#fff");
  }

  #press(run: Run, at: Vector2, { shiftKey, ctrlKey, metaKey }: PointerEvent): Gesture | null {
    const { kind } = this.editor.tool.peek();
    const isReversed = ctrlKey || metaKey;
    if (kind === "paint")
      return this.painting.press(at, shiftKey ? "smooth" : isReversed ? "erase" : undefined);
    if (kind === "pull") return startPulling(this.editor.simulation, run, this.#sketch, at);
    const points = Points.find(this.editor, run);
    if (isReversed && points?.remove(this.#sketch, at)) return { move() {}, end() {} };
    const gesture = points?.press(this.#sketch, at, shiftKey) ?? this.#gizmo.press(at);
    const travels = isFollowing.peek() && run.take.scene.view.follow >= 0;
    return gesture && travels ? this.#standingStill(gesture) : gesture;
  }

  /** A camera that travelled during a drag would take the handle with it. */
  #standingStill({ move, end }: Gesture): Gesture {
    const { isPlaying } = this.editor.simulation;
    const wasPlaying = isPlaying.peek();
    [isPlaying.value, this.#isPlacing] = [false, true];
    return {
      move,
      end: () => {
        end();
        [isPlaying.value, this.#isPlacing] = [wasPlaying, false];
      },
    };
  }

  #listen() {
    const { element } = this;
    const placeOfEvent = ({ clientX, clientY }: MouseEvent) => {
      const { left, top } = element.getBoundingClientRect();
      return new Vector2(clientX - left, clientY - top);
    };
    const hover = (at: Vector2 | null) => {
      this.#pointer = at;
      if (this.#gesture || (at && this.#gizmo.isShown && this.#gizmo.hover(at)))
        this.#stale = "picture";
      else if (this.#stale === "nothing") this.#stale = "sketch";
    };
    element.addEventListener("pointerdown", (event) => {
      const at = placeOfEvent(event);
      if (event.button !== 0 || event.altKey || !this.#run || this.#gesture) return;
      (document.activeElement as HTMLElement | null)?.blur();
      this.#gesture = this.#press(this.#run, at, event);
      this.#pressedAt = this.#gesture ? null : at;
      if (!this.#gesture) return;
      event.stopImmediatePropagation();
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => {
      const at = placeOfEvent(event);
      this.#gesture?.move(at);
      hover(at);
    });
    const release = (event: PointerEvent) => {
      const [at, gesture] = [placeOfEvent(event), this.#gesture];
      const isClick =
        event.type === "pointerup" && this.#pressedAt && at.distanceTo(this.#pressedAt) < CLICK;
      this.#gesture = this.#pressedAt = null;
      gesture?.end();
      this.#stale = "picture";
      if (isClick && this.#run && !/paint|points/.test(this.editor.tool.peek().kind))
        this.editor.selection.value = pick(this.#run, this.#sketch, at);
    };
    element.addEventListener("pointerup", release);
    element.addEventListener("pointercancel", release);
    element.addEventListener("pointerleave", () => hover(null));
  }
}
