// The renderer, the lights, the backdrop and the floor.
import { Emitter, type SceneView } from "supple";
import {
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  type Material,
  type Mesh,
  MeshLambertMaterial,
  NeutralToneMapping,
  type Object3D,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Run } from "../simulation/run.js";
import type { CameraRig } from "./camera_rig.js";
import { Grid } from "./grid.js";
import { Outline } from "./outline.js";
import { isFloor } from "./selected.js";
import { overlays } from "./settings.js";

const backdrops = {
  auto: { sky: "#2a2e37", floor: "#50555f" },
  studio: { sky: "#dfe3ea", floor: "#dde2ec" },
  dark: { sky: "#0d1017", floor: "#33373f" },
};
const up = new Vector3(0, 1, 0);

const addsLight = (run: Run) =>
  run.view.instance.objects.some(
    (each) => each instanceof Emitter && each.getRender().blend === "add",
  );

export class Studio {
  readonly scene = new Scene();
  /** Drawn last, over all else. */
  readonly front = new Scene();
  readonly renderer: WebGLRenderer;
  readonly #sky = new Color(backdrops.auto.sky);
  readonly #fog = new Fog(0);
  readonly #sun = new DirectionalLight("#fff9f0", 2.3);
  readonly #fill = new DirectionalLight("#dfe8ff", 0.8);
  readonly #grid = new Grid();
  readonly #outline = new Outline();
  #floors: MeshLambertMaterial[] = [];
  #run: Run | null = null;

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.autoClear = false;
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(1536);
    Object.assign(this.#sun.shadow, { radius: 4, intensity: 0.85, bias: -0.0005 });
    Object.assign(this.scene, { background: this.#sky, fog: this.#fog });
    const sky = new HemisphereLight("#ffffff", "#8d8984", 1.4);
    this.scene.add(sky, this.#sun, this.#sun.target, this.#fill, this.#grid.mesh);
  }

  resize(size: Vector2, ratio: number) {
    const { renderer } = this;
    if (ratio !== renderer.getPixelRatio() || !size.equals(renderer.getSize(new Vector2())))
      renderer.setDrawingBufferSize(size.x, size.y, ratio);
  }

  show(run: Run | null) {
    this.#run?.view.root.removeFromParent();
    this.#run = run;
    if (!run) return;
    this.scene.add(run.view.root);
    this.#floors = run.view.objects.flatMap((object, i) => {
      if (!object || !isFloor(run, i)) return [];
      // It fills the screen, and this shades it for half the cost.
      const material = new MeshLambertMaterial({ polygonOffset: true });
      material.polygonOffsetFactor = material.polygonOffsetUnits = 2;
      ((object as Mesh).material as Material).dispose();
      (object as Mesh).material = material;
      return [material];
    });
  }

  #paint(run: Run, { backdrop, backdropColor } = run.take.scene.view) {
    const isAuto = backdrop === "auto" || backdrop === "color";
    const { sky, floor } = backdrops[isAuto ? (addsLight(run) ? "dark" : "auto") : backdrop];
    this.#sky.set(sky);
    if (backdrop === "color") this.#sky.fromArray(backdropColor);
    for (const { color } of this.#floors)
      if (backdrop === "color") color.copy(this.#sky).addScalar(0.03);
      else color.set(floor);
  }

  /** The sun stands above, to one side of the camera. */
  #light({ camera, controls: { target }, distance }: CameraRig) {
    const toward = camera.position.clone().sub(target).setY(0).normalize();
    const { position, shadow } = this.#sun;
    position
      .copy(toward)
      .applyAxisAngle(up, -0.8)
      .setY(1.3)
      .setLength(3 * distance)
      .add(target);
    this.#sun.target.position.copy(target);
    this.#fill.position.copy(toward).applyAxisAngle(up, 1.2).setY(0.2);
    const reach = 0.8 * distance;
    const frame = { left: -reach, right: reach, top: reach, bottom: -reach };
    Object.assign(shadow.camera, frame, { near: distance / 10, far: 6 * distance });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = distance / 300;
  }

  /** `latest` may have another backdrop than the run on show. */
  render(rig: CameraRig, selected: Object3D[], latest?: SceneView) {
    const { renderer, scene } = this;
    const { camera, controls, distance } = rig;
    if (this.#run) this.#paint(this.#run, latest);
    this.#light(rig);
    const depth = distance + Math.abs(controls.target.y);
    Object.assign(this.#fog, { color: this.#sky, near: 1.4 * depth, far: 5 * depth });
    this.#grid.mesh.visible = overlays.grid.peek();
    this.#grid.update(controls.target, distance, this.#sky.g > 0.3);
    renderer.shadowMap.needsUpdate = true;
    renderer.render(scene, camera);
    this.#outline.draw(renderer, scene, camera, selected);
    if (this.front.children.some((child) => child.visible)) renderer.render(this.front, camera);
  }
}
