// Draws a collider that no mesh stands for.
import {
  BackSide,
  BoxGeometry,
  BufferGeometry,
  FrontSide,
  LatheGeometry,
  Mesh,
  MeshStandardMaterial,
  Quaternion,
  RingGeometry,
  SphereGeometry,
  Vector2,
  Vector3,
} from "three";
import type { Collider, ColliderGeometry } from "../../index.js";
import type { View } from "../link.js";

const PLANE_RADIUS = 500; // m
const vector = (xyz: number[]) => new Vector3().fromArray(xyz);

function turnedTo(geometry: BufferGeometry, from: Vector3, to: Vector3) {
  const direction = to.lengthSq() > 0 ? to.clone().normalize() : from;
  return geometry.applyQuaternion(new Quaternion().setFromUnitVectors(from, direction));
}

function makeCapsule({ from, to, radius, endRadius }: ColliderGeometry["capsule"]) {
  const axis = vector(to).sub(vector(from));
  const quarter = (size: number, height: number, start: number) =>
    Array.from({ length: 9 }, (_, i) => {
      const angle = ((start + i / 8) * Math.PI) / 2;
      return new Vector2(size * Math.cos(angle), height + size * Math.sin(angle));
    });
  const outline = [...quarter(radius, 0, -1), ...quarter(endRadius || radius, axis.length(), 0)];
  return turnedTo(new LatheGeometry(outline, 32), new Vector3(0, 1, 0), axis).translate(...from);
}

function makeShape({ shape, plane, sphere, capsule, box }: ColliderGeometry): BufferGeometry {
  if (shape === "sphere")
    return new SphereGeometry(sphere.radius, 48, 24).translate(...sphere.center);
  if (shape === "box") return new BoxGeometry(...box.size).translate(...box.center);
  if (shape === "capsule") return makeCapsule(capsule);
  if (shape !== "plane") return new BufferGeometry();
  const disc = new RingGeometry(0, PLANE_RADIUS, 32, 16).translate(0, 0, plane.offset);
  return turnedTo(disc, new Vector3(0, 0, 1), vector(plane.normal));
}

export class ColliderView implements View {
  readonly object = new Mesh(
    new BufferGeometry(),
    new MeshStandardMaterial({ color: "#76808f", roughness: 0.6 }),
  );
  #shown?: ColliderGeometry;
  #shape = "";

  constructor(readonly collider: Collider) {
    this.object.receiveShadow = true;
    if (collider.getGeometry().shape !== "plane") return;
    // What lies on a floor is drawn over it.
    const floor = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    this.object.material.setValues({ color: "#c9ccd2", roughness: 1, ...floor });
  }

  pull() {
    const { object } = this;
    const now = this.collider.getGeometry();
    if (now === this.#shown) return;
    this.#shown = now;
    const { transform, ...rest } = now;
    object.position.fromArray(transform.position);
    object.quaternion.fromArray(transform.rotation).normalize();
    object.scale.fromArray(transform.scale);
    const shape = JSON.stringify(rest);
    if (shape === this.#shape) return;
    this.#shape = shape;
    object.geometry.dispose();
    object.geometry = makeShape(now);
    object.material.side = now.inside ? BackSide : FrontSide;
    object.material.needsUpdate = true;
    object.castShadow = !now.inside && now.shape !== "plane";
  }

  dispose() {
    this.object.geometry.dispose();
    this.object.material.dispose();
  }
}
