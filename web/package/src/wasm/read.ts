// Copies a C struct into a plain object.
import { enums, handleTypes, layouts } from "../generated/layouts.js";
import { sup_transform } from "../generated/offsets.js";
import type { World } from "../world.js";
import { enumName, type Field, isNumeric, sizeOf, typedArrays } from "./layout.js";
import { check, heap, sizedResult, textAt, wordAt } from "./module.js";
import { readMatrix } from "./vectors.js";

type Fields = Record<string, unknown>;
const NO_INDEX = 2 ** 32 - 1;

const sum = (numbers: unknown) => (numbers as Uint32Array | null)?.reduce((a, b) => a + b, 0) ?? 0;
const vectorsOfMesh = (_: Fields, mesh: Fields) => 3 * Number(mesh.vertexCount);

/** The lengths that no field holds, from the fields read so far and those of the outer struct. */
const lengths: Record<string, (own: Fields, outer: Fields, address: number) => number> = {
  "sup_scene_mesh.corners": (mesh) => sum(mesh.faceSizes),
  "sup_scene_mesh.copiedFrom": (mesh) => Number(mesh.vertexCount) - Number(mesh.sourceCount),
  "sup_scene_morph.positions": vectorsOfMesh,
  "sup_scene_morph.normals": vectorsOfMesh,
  "sup_topology.splitFrom": (own, body) => Number(own.vertexCount) - Number(body.inputCount),
  "sup_param.choices": (_, __, address) => {
    let count = 0;
    while (wordAt(address + 4 * count)) count++;
    return count;
  },
};

const several = <T>(count: number, item: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => item(index));

function readValue(type: string, address: number, outer: Fields, world?: World): unknown {
  const { data } = heap();
  const floats = (count: number) => several(count, (i) => data.getFloat32(address + 4 * i, true));
  switch (type) {
    case "float":
      return data.getFloat32(address, true);
    case "double":
      return data.getFloat64(address, true);
    case "bool":
      return data.getUint8(address) !== 0;
    case "uint32_t":
    case "size_t":
      return wordAt(address) === NO_INDEX ? -1 : wordAt(address);
    case "uint64_t":
      return Number(data.getBigUint64(address, true));
    case "char":
      return textAt(wordAt(address));
    case "sup_vec3":
      return floats(3);
    case "sup_quat":
      return floats(4);
    case "sup_dvec3":
      return several(3, (i) => data.getFloat64(address + 8 * i, true));
    case "sup_matrix":
      return readMatrix(address, new Array<number>(16).fill(0));
    case "sup_transform":
      return {
        position: readValue("sup_dvec3", address + sup_transform.position, outer),
        rotation: readValue("sup_quat", address + sup_transform.rotation, outer),
        scale: readValue("sup_vec3", address + sup_transform.scale, outer),
      };
  }
  if (type in enums) return enumName(type, wordAt(address));
  if (handleTypes.has(type)) return world?.find(type, data.getBigUint64(address, true)) ?? null;

  const own: Fields = {};
  const readField = (field: Field, at: number) =>
    field.array
      ? readArray(`${type}.${field.key}`, field, wordAt(at), own, outer)
      : readValue(field.type, at, own, world);
  for (const field of layouts[type].fields) {
    const at = address + field.offset;
    own[field.key] = field.length
      ? several(field.length, (i) =>
          readField(field, at + i * (field.array ? 4 : sizeOf(field.type))),
        )
      : readField(field, at);
  }
  return own;
}

function readArray(path: string, field: Field, address: number, own: Fields, outer: Fields) {
  const { type, array } = field;
  if (!address || !array) return isNumeric(type) ? null : [];
  const length =
    lengths[path]?.(own, outer, address) ??
    array.counts.reduce((product, key) => product * Number(own[key]), array.width);
  return isNumeric(type)
    ? new typedArrays[type](heap().buffer, address, length).slice()
    : several(length, (i) => readValue(type, address + i * sizeOf(type), own));
}

/** An index that is not there reads as -1. */
export const read = <T>(type: string, address: number, world?: World, outer: Fields = {}) =>
  readValue(type, address, outer, world) as T;

export const readMany = <T>(type: string, address: number, count: number, world?: World) =>
  several(count, (i) => read<T>(type, address + i * sizeOf(type), world));

/** The struct that `call` fills. */
export function readResult<T>(type: string, call: (address: number) => number, world?: World): T {
  const address = sizedResult(sizeOf(type));
  check(call(address));
  return read(type, address, world);
}
