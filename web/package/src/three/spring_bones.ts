import { World } from "../index.js";
import { type SpringBoneOptions, type SpringSource, Springs } from "./springs.js";

type JointOf<Source extends SpringSource> = Source["joints"] extends Set<infer T> ? T : never;

/**
 * Stands in for three-vrm's: `vrm.springBoneManager = new SpringBoneManager(vrm.springBoneManager)`.
 * The joints and colliders stay three-vrm's own. Changing their settings starts the motion again.
 */
export class SpringBoneManager<Source extends SpringSource = SpringSource> {
  readonly #world = new World();
  readonly #options: SpringBoneOptions;
  #springs?: Springs;

  constructor(
    readonly source: Source,
    options: SpringBoneOptions = {},
  ) {
    this.#options = options;
    try {
      this.#rebuild();
    } catch (reason) {
      this.dispose();
      throw reason;
    }
  }

  get joints(): Source["joints"] {
    return this.source.joints;
  }

  get colliders(): Source["colliders"] {
    return this.source.colliders;
  }

  get colliderGroups(): Source["colliderGroups"] {
    return this.source.colliderGroups;
  }

  addJoint(joint: JointOf<Source>) {
    this.source.addJoint(joint as never);
    this.#drop();
  }

  deleteJoint(joint: JointOf<Source>) {
    this.source.deleteJoint(joint as never);
    this.#drop();
  }

  /** Takes the present pose as the one at rest. */
  setInitState() {
    this.source.setInitState();
    this.#rebuild();
  }

  /** Starts again from the rest pose, where the avatar now is. */
  reset() {
    this.source.reset();
    this.#rebuild();
  }

  update(delta: number) {
    if (delta <= 0) return;
    if (this.#springs?.isOutdated ?? true) this.#rebuild();
    this.#springs?.push();
    this.#world.step(delta);
    this.#springs?.pull();
  }

  dispose() {
    this.#world.dispose();
  }

  #drop() {
    this.#springs?.dispose();
    this.#springs = undefined;
  }

  #rebuild() {
    this.#drop();
    if (this.joints.size) this.#springs = new Springs(this.#world, this.source, this.#options);
  }
}
