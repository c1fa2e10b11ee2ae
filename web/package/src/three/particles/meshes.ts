// Particles that are meshes: lit, in their own materials times each particle's colour.
import {
  AdditiveBlending,
  DynamicDrawUsage,
  IcosahedronGeometry,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Matrix4,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Quaternion,
  Vector3,
} from "three";
import type { Emitter, ParticleQuery, ParticleRender } from "../../index.js";
import { type Batch, type ParticleLook, Upload } from "./batch.js";

const [position, scale, turn, matrix] = [
  new Vector3(),
  new Vector3(),
  new Quaternion(),
  new Matrix4(),
];

/** Unlike `instanceColor`, the particle's colour is sRGB and has alpha. */
function tinted(source: Material, { blend }: ParticleRender): Material {
  const { color, map, side, vertexColors } = source as MeshStandardMaterial;
  const material =
    blend === "add" && color
      ? new MeshBasicMaterial({ color, map, side, vertexColors })
      : source.clone();
  material.transparent = true;
  material.forceSinglePass = true;
  if (blend === "add") Object.assign(material, { blending: AdditiveBlending, depthWrite: false });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader =
      `attribute vec4 colors;\nvarying vec4 tint;\n${shader.vertexShader}`.replace(
        "#include <color_vertex>",
        "$&\ntint = colors;",
      );
    shader.fragmentShader = `varying vec4 tint;\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      "$&\ndiffuseColor *= sRGBTransferEOTF(tint);",
    );
  };
  return material;
}

export class MeshBatch implements Batch {
  readonly mesh: InstancedMesh;
  readonly #buffers;
  readonly #colors: Upload;
  readonly #matrices: Upload;

  constructor(render: ParticleRender, look: ParticleLook, room: number) {
    const [positions, sizes, orientations, colors] = [3, 1, 4, 4].map(
      (width) => new Float32Array(room * width),
    );
    this.#buffers = { positions, sizes, orientations, colors };
    this.#colors = new Upload(new InstancedBufferAttribute(colors, 4).setUsage(DynamicDrawUsage));
    const geometry = look.mesh?.geometry.clone() ?? new IcosahedronGeometry(0.5, 2);
    geometry.morphAttributes = {};
    geometry.setAttribute("colors", this.#colors.attribute);
    const given = look.mesh?.material ?? new MeshStandardMaterial();
    const material = Array.isArray(given)
      ? given.map((m) => tinted(m, render))
      : tinted(given, render);
    this.mesh = new InstancedMesh(geometry, material, room);
    this.mesh.castShadow = this.mesh.receiveShadow = render.blend !== "add";
    this.#matrices = new Upload(this.mesh.instanceMatrix.setUsage(DynamicDrawUsage));
  }

  pull(emitter: Emitter, query: ParticleQuery) {
    const { positions, sizes, orientations } = this.#buffers;
    const count = emitter.read(this.#buffers, query);
    for (let i = 0; i < count; i++) {
      position.fromArray(positions, 3 * i);
      matrix.compose(position, turn.fromArray(orientations, 4 * i), scale.setScalar(sizes[i]));
      this.mesh.setMatrixAt(i, matrix);
    }
    this.mesh.count = count;
    this.mesh.visible = count > 0;
    this.#colors.send(count);
    this.#matrices.send(count);
  }

  dispose() {
    for (const each of [this.mesh, this.mesh.geometry, this.mesh.material].flat()) each.dispose();
  }
}
