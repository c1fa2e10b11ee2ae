// Checks that need a GPU. The example's page gives them their import map.
import * as supple from "supple";
import { Stage, TextureStore } from "supple/three";
import * as THREE from "three";
import { replay } from "./replay.mjs";

const SIDE = 256;
const renderer = new THREE.WebGLRenderer();
renderer.setSize(SIDE, SIDE);
const camera = new THREE.PerspectiveCamera(40);
camera.position.set(1.5, 1.5, 4);
camera.lookAt(0, 0.3, 0);

function pixelsOf(object) {
  renderer.render(object, camera);
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * SIDE * SIDE);
  gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels.filter((_, i) => i % 4 < 3);
}

/** How many channels the first picture lights, and in how many the two clearly differ. */
const compare = (a, b) => ({
  lit: a.filter((value) => value > 30).length,
  differing: a.filter((value, i) => Math.abs(value - b[i]) > 12).length,
});

export async function replayExample(name) {
  return replay(supple, await (await fetch(`/scenes/${name}/${name}.sup`)).arrayBuffer());
}

/** One turned and scaled mesh is shaken on the CPU, and another on the GPU. */
export function compareJiggles() {
  const stage = new Stage();
  const geometry = new THREE.TorusKnotGeometry(0.6, 0.2, 60, 10);
  const map = { kind: "gradient", from: [0, -1, 0], to: [0, 1, 0] };
  const options = { keepLength: 0.5, bindings: [{ param: "frequency", from: 1, to: 4, map }] };
  const [cpu, gpu] = [undefined, renderer].map((gpu) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial());
    mesh.scale.set(1, 0.8, -1.1);
    return stage.addJiggle(mesh, { ...options, gpu });
  });
  let target;
  const setTarget = renderer.setRenderTarget;
  renderer.setRenderTarget = (...args) => {
    target = args[0] ?? target;
    setTarget.apply(renderer, args);
  };
  const offsets = new Float32Array(3 * cpu.handle.vertexCount);
  const result = { largest: 0, error: 0 };
  for (let frame = 1; frame <= 100; frame++) {
    for (const { object } of [cpu, gpu]) {
      object.position.x = 0.5 * Math.sin(frame / 6);
      object.rotation.y = frame / 20;
    }
    stage.update([0.01, 0.04, 0.017][frame % 3]);
    const texels = new Float32Array(4 * target.width * target.height);
    renderer.readRenderTargetPixels(target, 0, 0, target.width, target.height, texels);
    cpu.handle.readOffsets(offsets);
    for (const [i, offset] of offsets.entries()) {
      result.largest = Math.max(result.largest, Math.abs(offset));
      result.error = Math.max(result.error, Math.abs(offset - texels[i + Math.floor(i / 3)]));
    }
  }
  renderer.setRenderTarget = setTarget;
  const pictures = compare(pixelsOf(cpu.object), pixelsOf(gpu.object));
  stage.dispose();
  return { ...result, ...pictures };
}

/** The instanced shader's picture, against that of the vertices that the core makes. */
export function compareParticles(render) {
  const stage = new Stage();
  const holder = new THREE.Group();
  const launch = { rate: 25, speed: [1, 2], spread: 120, gravityScale: 0.1, life: 3 };
  const look = { rotation: [0, 360], size: { start: 0.3, end: 0.3 }, render };
  const { handle, object } = stage.addEmitter(holder, { ...launch, ...look });
  for (let frame = 0; frame < 50; frame++) stage.update(1 / 60, camera);

  const [positions, uvs] = [3, 2].map((width) => new Float32Array(400 * width));
  const vertices = { positions, uvs, indices: new Uint32Array(600) };
  handle.readVertices(vertices, { transform: camera, order: "depth" });
  const geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(positions, 3))
    .setAttribute("uv", new THREE.BufferAttribute(uvs, 2))
    .setIndex([...vertices.indices.subarray(0, vertices.indexCount)]);
  const map = object.getObjectByProperty("isMesh", true).material.uniforms.sprite.value;
  const blending = render.blend === "add" ? THREE.AdditiveBlending : THREE.NormalBlending;
  const plain = { map, blending, transparent: true, depthWrite: false, side: THREE.DoubleSide };
  const expected = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(plain));
  const result = compare(pixelsOf(expected), pixelsOf(holder));
  stage.dispose();
  return result;
}

/** What three.js holds on the GPU after each of several rebuilds of a scene, and their times. */
export async function rebuild(name) {
  const url = `/scenes/${name}/${name}.sup`;
  const bytes = await (await fetch(url)).arrayBuffer();
  const textures = new TextureStore(url);
  const rounds = [];
  let stage;
  for (let round = 0; round < 4; round++) {
    const start = performance.now();
    const scene = new supple.Scene(bytes);
    const next = new Stage(new supple.World({ scene }));
    const view = next.addScene(scene, { textures });
    await view.ready;
    const ms = performance.now() - start;
    for (let frame = 0; frame < 30; frame++) next.update(1 / 60, camera);
    renderer.render(view.root, camera);
    for (const each of [stage, scene]) each?.dispose();
    stage = next;
    rounds.push({ ms, held: { ...renderer.info.memory, programs: renderer.info.programs.length } });
  }
  stage.dispose();
  return rounds;
}
