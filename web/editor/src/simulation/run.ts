// One world that plays a cooked scene, with what draws it.
import { type Scene, World } from "supple";
import { type SceneView, Stage, type TextureStore } from "supple/three";
import type { JsonObject } from "../document/json.js";
import type { Cooked } from "../server.js";
import { Snapshots } from "./snapshots.js";
import { Tuner } from "./tuner.js";

/** What came of cooking one state of the document. */
export interface Take {
  scene: Scene;
  cooked: Cooked;
  value: JsonObject;
  /** Counts the files opened. */
  file: number;
}

export class Run {
  readonly world: World;
  readonly stage: Stage;
  readonly view: SceneView;
  readonly tuner: Tuner;
  /** The mouse has pulled at it. */
  isDisturbed = false;
  readonly #snapshots: Snapshots;
  readonly #preroll: number;

  constructor(
    readonly take: Take,
    readonly textures: TextureStore,
  ) {
    const { scene, cooked, value } = take;
    this.world = new World({ scene });
    this.stage = new Stage(this.world);
    try {
      this.view = this.stage.addScene(scene, { textures });
    } catch (reason) {
      this.stage.dispose();
      throw reason;
    }
    this.tuner = new Tuner(this.view.instance, cooked, value);
    this.#snapshots = new Snapshots(this.world, this.world.stepRate / 4);
    this.#preroll = scene.view.prerollSteps;
  }

  /** It plays as a bake of its take does. */
  get isPure(): boolean {
    return !this.isDisturbed && !this.tuner.hasTuned;
  }

  /** Seconds from frame 0. */
  get time(): number {
    return this.world.time - this.#preroll / this.world.stepRate;
  }

  #stepAt(time: number) {
    return this.#preroll + Math.floor(time * this.world.stepRate + 1e-6);
  }

  #remember() {
    const { time } = this;
    if (this.isPure && time > -1e-9 && time <= this.take.scene.view.duration)
      this.#snapshots.offer();
  }

  play(dt: number) {
    this.world.step(dt);
    this.#remember();
  }

  /** Only a pure run can go back. */
  leapToward(time: number) {
    this.#snapshots.approach(this.#stepAt(time));
  }

  /** Steps on until it is at `time`, and says so, or until `performance.now()` passes `deadline`. */
  catchUp(time: number, deadline = Infinity): boolean {
    const { world } = this;
    const goal = this.#stepAt(time);
    this.#remember();
    while (world.stepCount < goal) {
      this.play((world.stepCount + 1) / world.stepRate - world.time);
      if (performance.now() > deadline) break;
    }
    return world.stepCount >= goal;
  }

  dispose() {
    this.stage.dispose();
  }
}
