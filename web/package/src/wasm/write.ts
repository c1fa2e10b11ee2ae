// Copies options into C structs, in memory that lasts for one call.
import { checkLength, invalid, nounOf, unknownKey } from "../error.js";
import { enums, handleTypes, layouts } from "../generated/layouts.js";
import { sup_range, sup_value } from "../generated/offsets.js";
import type { DefKind } from "../generated/types.js";
import { Handle } from "../handle.js";
import { Shared } from "../shared.js";
import type { MatrixLike, QuaternionLike, TransformLike, VectorLike } from "../values.js";
import type { World } from "../world.js";
import { enumValue, type Field, isNumeric, sizeOf, typedArrays } from "./layout.js";
import { allocate, c, heap } from "./module.js";
import { applyRules } from "./rules.js";
import { writeDvec3, writeMatrix, writeQuat, writeTransform, writeVec3 } from "./vectors.js";

type Options = Record<string, unknown>;

const join = (path: string, key: string) => (path ? `${path}.${key}` : key);

function expect(isRight: boolean, path: string, value: unknown, expected: string) {
  if (isRight) return;
  const shown = value instanceof Object ? `a ${value.constructor.name}` : JSON.stringify(value);
  throw invalid(`${path || "the options"} is ${shown}; expected ${expected}`);
}

const isList = (value: unknown) => value instanceof Object && "length" in value;

// As in a scene, one value holds for a whole life, and so takes the place of a preset's curve.
const lifelong = (value: unknown) => ({ start: value, end: value, linked: true, curve: [] });

const overLife = (value: unknown) =>
  typeof value === "number" || isList(value) ? lifelong(value) : value;

function colorOverLife(value: unknown, path: string) {
  expect(value instanceof Object, path, value, "[r, g, b] from 0 to 1, or an object");
  if (!isList(value)) return value;
  return { ...lifelong({ min: value, max: value }), eachChannel: false, pick: false };
}

export class Writer {
  readonly #blocks: number[] = [];

  /** `kind` is the def whose parameters any bindings name. */
  constructor(
    readonly world?: World,
    private kind?: DefKind,
  ) {}

  allocate(size: number): number {
    const address = allocate(size);
    this.#blocks.push(address);
    heap().u8.fill(0, address, address + size);
    return address;
  }

  free() {
    for (const block of this.#blocks) c.free(block);
  }

  /** The address of a new struct. `preset` may change a def's defaults before the options do. */
  struct(type: string, options: unknown, path = "", preset?: (address: number) => void): number {
    const address = this.allocate(sizeOf(type));
    const kind = layouts[type]?.kind as DefKind | undefined;
    if (kind) {
      this.kind = kind;
      c.sup_def_init(enums.sup_def_kind[kind], address, sizeOf(type));
    }
    preset?.(address);
    this.#value(type, address, options, path);
    return address;
  }

  array(type: string, items: ArrayLike<unknown>, path: string): number {
    expect(items instanceof Object && "length" in items, path, items, "an array");
    const address = this.allocate((items.length + 1) * sizeOf(type)); // a list of names ends with null
    if (isNumeric(type)) {
      expect(!(items[0] instanceof Object), `${path}[0]`, items[0], "a number");
      new typedArrays[type](heap().buffer, address, items.length).set(items as ArrayLike<number>);
    } else {
      for (let i = 0; i < items.length; i++)
        this.#value(type, address + i * sizeOf(type), items[i], `${path}[${i}]`);
    }
    return address;
  }

  text(text: string): number {
    const bytes = new TextEncoder().encode(text);
    const address = this.allocate(bytes.length + 1);
    heap().u8.set(bytes, address);
    return address;
  }

  #word(address: number, word: number) {
    heap().u32[address >>> 2] = word;
  }

  #value(type: string, address: number, value: unknown, path: string): unknown {
    switch (type) {
      case "float":
      case "double":
        expect(typeof value === "number", path, value, "a number");
        return heap().data[type === "float" ? "setFloat32" : "setFloat64"](
          address,
          value as number,
          true,
        );
      case "uint32_t": {
        // Bitwise operators give masks as negative numbers.
        const fits = typeof value === "number" && (value >>> 0 === value || (value | 0) === value);
        expect(fits, path, value, "a whole number");
        return this.#word(address, value as number);
      }
      case "bool":
        expect(typeof value === "boolean", path, value, "true or false");
        return heap().data.setUint8(address, Number(value));
      case "char":
        expect(typeof value === "string", path, value, "a string");
        return this.#word(address, this.text(value as string));
      case "sup_vec3":
        return writeVec3(address, value as VectorLike, path);
      case "sup_dvec3":
        return writeDvec3(address, value as VectorLike, path);
      case "sup_quat":
        return writeQuat(address, value as QuaternionLike, path);
      case "sup_transform":
        return writeTransform(address, value as TransformLike, path);
      case "sup_matrix":
        return writeMatrix(address, value as MatrixLike, path);
      case "sup_range": {
        const ends = (typeof value === "number" ? [value, value] : value) as number[];
        expect(ends?.length === 2, path, value, "a number or two");
        this.#value("float", address + sup_range.min, ends[0], path);
        return this.#value("float", address + sup_range.max, ends[1], path);
      }
      case "sup_value":
        return this.#constantOrKeys(address, value, path);
      case "sup_over_life":
        return this.#fields(type, address, overLife(value), path);
      case "sup_color_over_life":
        return this.#fields(type, address, colorOverLife(value, path), path);
    }
    if (type in enums) return this.#word(address, enumValue(type, value, path));
    if (handleTypes.has(type)) return this.#handle(type, address, value, path);
    return this.#fields(type, address, value, path);
  }

  #constantOrKeys(address: number, value: unknown, path: string) {
    const constant = address + sup_value.constant;
    if (value instanceof Object && "times" in value)
      this.#fields("sup_keys", address + sup_value.keys, value, path);
    else if (typeof value === "number" || (value as number[])?.length === 2)
      this.#value("sup_range", constant, value, path);
    else this.#value("sup_vec3", constant, value, path);
  }

  #handle(type: string, address: number, value: unknown, path: string) {
    if (value === null || value === undefined) return;
    expect(value instanceof Handle && value.type === type, path, value, `a ${nounOf(type)}`);
    const handle = value as Handle;
    if (handle.world !== this.world) throw invalid(`${path} belongs to another world`);
    heap().data.setBigUint64(address, handle.id, true);
  }

  #pointer(type: string, value: unknown, path: string): number {
    if (type in layouts || type === "sup_matrix" || type === "sup_dvec3")
      return this.struct(type, value, path);
    expect(value instanceof Shared && value.type === type, path, value, `a ${nounOf(type)}`);
    return (value as Shared).address;
  }

  #fields(type: string, address: number, given: unknown, path: string) {
    expect(typeof given === "object" && given !== null, path, given, "an object");
    const { fields } = layouts[type];
    const keys = fields.map((field) => field.key);
    for (const key of Object.keys(given as Options))
      if (!keys.includes(key)) throw unknownKey(join(path, key), keys);
    const options = applyRules(type, given as Options, path && `${path}.`, this.kind);
    for (const field of fields) countItems(field, options, join(path, field.key));

    for (const { key, type, offset, isPointer, array } of fields) {
      const [value, at, name] = [options[key], address + offset, join(path, key)];
      if (value === undefined || value === null) continue;
      if (array) this.#word(at, this.array(type, value as unknown[], name));
      else if (isPointer && type !== "char") this.#word(at, this.#pointer(type, value, name));
      else this.#value(type, at, value, name);
    }
  }
}

/** Sets the count that an array implies, or checks the array against one that is set. */
function countItems({ key, array }: Field, options: Options, path: string) {
  const items = options[key] as ArrayLike<unknown> | undefined;
  if (!items || !array?.counts.length) return;
  expect(typeof items.length === "number", path, items, "an array");
  const [count, ...factors] = array.counts;
  const width = factors.reduce((product, key) => product * Number(options[key] ?? 0), array.width);
  if (!width || items.length % width !== 0) {
    const expected = factors.length ? factors.join(" times ") : width;
    throw invalid(`${path} has a length of ${items.length}; expected a multiple of ${expected}`);
  }
  options[count] ??= items.length / width;
  checkLength(path, items, Number(options[count]) * width);
}

/** Runs `call`, then frees what it wrote. */
export function writing<T>(call: (writer: Writer) => T, world?: World, kind?: DefKind): T {
  const writer = new Writer(world, kind);
  try {
    return call(writer);
  } finally {
    writer.free();
  }
}
