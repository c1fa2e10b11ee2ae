// The camera: orbiting, framing and following.
import type { SceneView } from "supple";
import { type Box3, MathUtils, MOUSE, PerspectiveCamera, Sphere, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const FOV = 32;
const GLIDE = 260; // ms
const usualSide = new Vector3(0.5, 0.3, 0.85);

/** What is long, such as an animal, is seen from the side, so that its tail shows. */
function bestSide(box: Box3): Vector3 {
  const { x, z } = box.getSize(new Vector3());
  return z > 1.5 * x ? new Vector3(0.9, 0.25, 0.35) : usualSide;
}

export class CameraRig {
  readonly camera = new PerspectiveCamera(FOV);
  readonly controls: OrbitControls;
  /** The artist has moved it since it was last placed. */
  isMoved = false;
  #glide: { position: Vector3; target: Vector3; end: number; last: number } | null = null;
  #followed: Vector3 | null = null;

  constructor(element: HTMLElement, onChange: () => void) {
    this.camera.position.copy(usualSide).setLength(5);
    this.controls = new OrbitControls(this.camera, element);
    this.controls.mouseButtons = { LEFT: MOUSE.ROTATE, MIDDLE: MOUSE.PAN, RIGHT: MOUSE.ROTATE };
    this.controls.zoomToCursor = true;
    this.controls.addEventListener("change", () => {
      this.isMoved ||= !this.#glide;
      onChange();
    });
    this.controls.addEventListener("start", () => {
      this.#glide = null;
    });
  }

  get distance(): number {
    return this.camera.position.distanceTo(this.controls.target);
  }

  #go(position: Vector3, target: Vector3, glides: boolean) {
    const now = performance.now();
    this.#glide = { position, target, end: glides ? now + GLIDE : now, last: now - 1 };
    this.isMoved = false;
  }

  #fit(box: Box3, side: Vector3): [position: Vector3, target: Vector3] {
    const { center, radius } = box.isEmpty()
      ? new Sphere(new Vector3(0, 0.6, 0), 1.5)
      : box.getBoundingSphere(new Sphere());
    const { fov, aspect } = this.camera;
    const away =
      (1.06 * (radius || 1)) / Math.tan(MathUtils.degToRad(fov / 2)) / Math.min(aspect, 1);
    return [side.clone().setLength(away).add(center), center];
  }

  /** Keeps the way that it looks, unless given a `side` to look from. */
  frame(box: Box3, side = this.camera.position.clone().sub(this.controls.target)) {
    this.#go(...this.#fit(box, side), true);
  }

  /** As the scene says. `shift` is how far what it follows has come since frame 0. */
  place(view: SceneView, measure: () => Box3, shift: Vector3, glides: boolean) {
    this.camera.fov = view.fov || FOV;
    const given = [view.position, view.target].map((xyz) => new Vector3(...xyz).add(shift));
    const box = view.hasPosition && view.hasTarget ? null : measure();
    const found = box ? this.#fit(box, bestSide(box)) : given;
    const target = view.hasTarget ? given[1] : found[1];
    const position = view.hasPosition ? given[0] : found[0].clone().sub(found[1]).add(target);
    this.#go(position, target, glides);
  }

  /** Travels as far as this point has since the last call. Null lets go. */
  follow(point: Vector3 | null) {
    if (point && this.#followed) {
      const moved = point.clone().sub(this.#followed);
      const carried = [this.camera.position, this.controls.target];
      for (const each of [...carried, this.#glide?.position, this.#glide?.target]) each?.add(moved);
    }
    this.#followed = point;
  }

  /** Returns whether it is still on its way. */
  update(): boolean {
    const { camera, controls } = this;
    const [glide, now] = [this.#glide, performance.now()];
    if (glide) {
      const share = 1 - (Math.max(glide.end - now, 0) / (glide.end - glide.last)) ** 2;
      camera.position.lerp(glide.position, share);
      controls.target.lerp(glide.target, share);
      controls.update();
      this.#glide = now < glide.end ? { ...glide, last: now } : null;
    }
    camera.near = this.distance / 50;
    camera.far = this.distance * 200;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return this.#glide !== null;
  }
}
