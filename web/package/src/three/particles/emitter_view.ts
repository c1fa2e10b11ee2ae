// Draws an emitter: a batch for each of its states, made again when that outgrows it or changes.
import {
  type Camera,
  Group,
  Matrix4,
  Quaternion,
  type ShaderMaterial,
  Sphere,
  Vector3,
} from "three";
import type { Emitter, Node, ParticleOrder, ParticleRender } from "../../index.js";
import type { View } from "../link.js";
import { spriteTexture } from "../textures.js";
import type { Batch, ParticleLook } from "./batch.js";
import { makeMaterial } from "./material.js";
import { MeshBatch } from "./meshes.js";
import { RibbonBatch } from "./ribbons.js";
import { SpriteBatch } from "./sprites.js";

const matrix = new Matrix4();
const unusedScale = new Vector3();
const query = {
  states: 0,
  order: "none" as ParticleOrder,
  orthographic: false,
  origin: new Vector3(),
  transform: { position: new Vector3(), quaternion: new Quaternion() },
};

/** Layers that lie flat go under the rest, and added light over it. */
function layerOf({ as, blend, flat, sort }: ParticleRender): number {
  if (blend === "add") return 2;
  return as === "mesh" || (flat && sort === "birth") ? 0 : 1;
}

function makeBatch(render: ParticleRender, look: ParticleLook, room: number): Batch {
  if (render.as === "mesh") return new MeshBatch(render, look, room);
  const material = makeMaterial(render, look.texture ?? spriteTexture(render.sprite));
  const batch =
    render.as === "ribbon"
      ? new RibbonBatch(material, room)
      : new SpriteBatch(render, material, room);
  batch.mesh.raycast = () => {};
  return batch;
}

const isAlike = (a: ParticleRender, b: ParticleRender) =>
  a.as === b.as && a.blend === b.blend && a.sprite === b.sprite && a.flat === b.flat;

export class EmitterView implements View {
  /** Its particles are drawn where they are in the world, wherever this is. */
  readonly object = new Group();
  readonly #states: { batch: Batch; render: ParticleRender; room: number }[] = [];

  constructor(
    readonly emitter: Emitter,
    readonly node: Node | undefined,
    /** One for each state. */
    readonly looks: readonly ParticleLook[],
  ) {}

  pull(camera?: Camera) {
    const { emitter, looks } = this;
    if (emitter.isDisposed) {
      this.dispose();
      return;
    }
    const { origin, transform } = query;
    origin.set(0, 0, 0);
    if (this.node) origin.fromArray(this.node.readMatrix(matrix.elements), 12);
    (camera?.matrixWorld ?? matrix.identity()).decompose(
      transform.position,
      transform.quaternion,
      unusedScale,
    );
    transform.position.sub(origin);
    query.orthographic = !camera || "isOrthographicCamera" in camera;
    for (let state = 0; state < looks.length; state++) {
      const render = emitter.getRender(state);
      const batch = this.#batchFor(state, render);
      query.states = looks.length > 1 ? 1 << state : 0;
      query.order = render.sort === "none" && render.blend === "alpha" ? "depth" : render.sort;
      batch.mesh.matrixWorld.makeTranslation(origin);
      batch.pull(emitter, query);
    }
  }

  #batchFor(state: number, render: ParticleRender): Batch {
    const room = Math.max(this.emitter.capacity, 1);
    let made = this.#states[state];
    if (!made || made.room < room || !isAlike(made.render, render)) {
      made?.batch.mesh.removeFromParent();
      made?.batch.dispose();
      made = { batch: makeBatch(render, this.looks[state], room), render, room };
      this.#states[state] = made;
      const { mesh } = made.batch;
      mesh.frustumCulled = mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false;
      // three.js sorts by this, and would otherwise measure it from arrays that keep changing.
      Object.assign(mesh, { boundingSphere: new Sphere(new Vector3(), Infinity) });
      this.object.add(mesh);
    }
    const { mesh } = made.batch;
    mesh.renderOrder = layerOf(render);
    const { uniforms } = mesh.material as Partial<ShaderMaterial>;
    if (uniforms && render.as !== "mesh") {
      uniforms.aspect.value = render.aspect;
      uniforms.stretch.value = render.stretch;
      uniforms.sheet.value.set(render.frames.columns, render.frames.rows);
    }
    return made.batch;
  }

  dispose() {
    for (const { batch } of this.#states.splice(0)) batch.dispose();
    this.object.clear().removeFromParent();
  }
}
