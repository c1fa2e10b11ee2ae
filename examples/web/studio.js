// The renderer, the lights, the backdrop and the camera.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { measure } from "./framing.js";

const backdrops = {
  studio: { sky: "#dfe3ea", floor: "#dde2ec", light: 1.1 },
  dark: { sky: "#0d1017", floor: "#2b2f38", light: 1.15 },
};

export class Studio {
  scene = new THREE.Scene();
  camera = new THREE.PerspectiveCamera();
  #sky = new THREE.HemisphereLight("#ffffff", "#9a958f");
  #sun = new THREE.DirectionalLight("#fff9f0");
  #fill = new THREE.DirectionalLight("#dfe8ff");
  #sunward = new THREE.Vector3();
  #followedAt = new THREE.Vector3();
  #show;

  constructor(canvas) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = THREE.NeutralToneMapping;
    this.controls = new OrbitControls(this.camera, canvas);
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(2048);
    this.#sun.shadow.radius = 5;
    this.#sun.shadow.intensity = 0.8;
    this.scene.add(this.#sky, this.#sun, this.#sun.target, this.#fill);
    const resize = () => {
      this.renderer.setSize(innerWidth, innerHeight, false);
      this.camera.aspect = innerWidth / innerHeight;
      this.camera.updateProjectionMatrix();
    };
    addEventListener("resize", resize);
    resize();
  }

  present(show) {
    this.#show?.root.removeFromParent();
    this.#show = show;
    this.scene.add(show.root);
    const { box, isDark } = measure(show);
    const distance = this.#aim(show, box);
    this.#light(distance);
    this.#paint(show, isDark, distance);
    show.followed?.getWorldPosition(this.#followedAt);
  }

  /** Returns how far the camera is from its target. */
  #aim({ view, isPlanar }, box) {
    const { camera } = this;
    const { target } = this.controls;
    const { center, radius } = box.getBoundingSphere(new THREE.Sphere());
    camera.fov = view.fov || 32;
    target.copy(view.hasTarget ? new THREE.Vector3(...view.target) : center);
    const away =
      (0.85 * Math.max(radius, 0.1)) / Math.tan(THREE.MathUtils.degToRad(camera.fov / 2));
    if (view.hasPosition) camera.position.fromArray(view.position);
    else if (isPlanar) camera.position.set(0, 0, away).add(target);
    else camera.position.set(0.5, 0.33, 0.8).setLength(away).add(target);
    const distance = camera.position.distanceTo(target);
    Object.assign(camera, { near: distance / 30, far: distance * 30 }).updateProjectionMatrix();
    this.controls.update();
    return distance;
  }

  /** The sun stands above, to one side of the camera. */
  #light(distance) {
    const toward = this.camera.position.clone().sub(this.controls.target).setY(0).normalize();
    const up = new THREE.Vector3(0, 1, 0);
    this.#sunward
      .copy(toward)
      .applyAxisAngle(up, -0.8)
      .setY(1.3)
      .setLength(2 * distance);
    this.#fill.position.copy(toward).applyAxisAngle(up, 1.2).setY(0.2);
    const reach = 0.7 * distance;
    const { shadow } = this.#sun;
    const frame = { left: -reach, right: reach, top: reach, bottom: -reach };
    Object.assign(shadow.camera, frame, { near: distance / 10, far: 4 * distance });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = distance / 400;
    shadow.bias = -0.0005;
  }

  #paint({ view, floors }, isDark, distance) {
    const name = view.backdrop in backdrops ? view.backdrop : isDark ? "dark" : "studio";
    const { sky, floor, light } = backdrops[name];
    const color = new THREE.Color(sky);
    if (view.backdrop === "color") color.fromArray(view.backdropColor);
    this.scene.background = color;
    this.scene.fog = new THREE.Fog(color, 1.4 * distance, 4 * distance);
    for (const each of floors) each?.material.color.set(floor);
    this.#sky.intensity = 1.3 * light;
    this.#sun.intensity = 2.1 * light;
    this.#fill.intensity = 0.7 * light;
  }

  /** Travels with the node that the scene names. */
  follow() {
    const at = this.#show.followed?.getWorldPosition(new THREE.Vector3());
    if (!at) return;
    const moved = at.clone().sub(this.#followedAt);
    this.camera.position.add(moved);
    this.controls.target.add(moved);
    this.#followedAt = at;
  }

  render() {
    this.#sun.target.position.copy(this.controls.target);
    this.#sun.position.copy(this.controls.target).add(this.#sunward);
    this.renderer.render(this.scene, this.camera);
  }
}
