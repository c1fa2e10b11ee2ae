// Writes the types of options and results, with each parameter's help, unit, range and default.
import { camel, isHandle, pascal } from "./model.mjs";

const givenAs = {
  sup_vec3: "values.VectorLike",
  sup_dvec3: "values.VectorLike",
  sup_quat: "values.QuaternionLike",
  sup_range: "values.RangeLike",
  sup_transform: "values.TransformLike",
  sup_matrix: "values.MatrixLike",
  sup_value: "values.Value",
};
// What may stand for a whole struct.
const shortFor = { sup_over_life: "values.RangeLike", sup_color_over_life: "ArrayLike<number>" };
const returnedAs = {
  sup_vec3: "values.Vector",
  sup_dvec3: "values.Vector",
  sup_quat: "values.Quaternion",
  sup_matrix: "number[]",
  sup_transform: "values.Transform",
};
const typedArrays = { float: "Float32Array", uint32_t: "Uint32Array", uint16_t: "Uint16Array" };
const liveValues = {
  float: "number",
  uint: "number",
  bool: "boolean",
  vec3: "values.VectorLike",
  range: "values.RangeLike",
};
// These keep their counts, since their arrays may be left out.
const countedByHand = new Set(["sup_texture_layout_def"]);

const union = (words) => words.map((word) => JSON.stringify(word)).join(" | ");
const doc = (text, indent) => (text ? [`${indent}/** ${text} */`] : []);

function helpOf({ help, type, unit, min, max, initial, choices }) {
  const width = { vec3: 3, range: 2 }[type];
  const numbers = width ? `[${initial.slice(0, width).join(", ")}]` : initial[0];
  const usual = { bool: initial[0] !== 0, enum: `"${choices[initial[0]]}"` }[type] ?? numbers;
  const range = /bool|enum/.test(type) ? "" : ` From ${min} to ${`${max} ${unit}`.trim()}.`;
  return `${help}.${range} Default: ${usual}.`;
}

export function writeTypes(api, { structs, inputs, outputs }, tables) {
  const optionsName = (name) => `${pascal(name.replace(/_def$/, ""))}Options`;
  const resultName = (name) => pascal(name);

  function simpleType({ type }) {
    if (api.enums[type]) return pascal(type);
    if (type.startsWith("sup_") && (!api.structs[type] || isHandle(api.structs[type])))
      return `supple.${pascal(type)}`;
    return { bool: "boolean", char: "string" }[type] ?? "number";
  }

  /** Structs within a def are spelled out, since each use has its own rows in the table. */
  function optionType(field, rows, base, indent) {
    const inner = structs[field.type];
    let type = givenAs[field.type] ?? (inner ? optionsName(field.type) : simpleType(field));
    if (inner && !givenAs[field.type] && !field.pointers && field.type !== "sup_keys")
      type = optionsBody(field.type, rows, base + field.offset, indent);
    if (shortFor[field.type]) type = `${shortFor[field.type]} | ${type}`;
    if (!field.array) return field.pointers && field.type !== "char" ? `${type} | null` : type;
    if (type === "number") return "ArrayLike<number>";
    return `readonly ${isHandle(api.structs[field.type]) ? `(${type} | null)` : type}[]`;
  }

  function optionsBody(name, rows, base, indent) {
    const { fields } = structs[name];
    const derived = countedByHand.has(name) ? [] : fields.map(({ array }) => array?.counts[0]);
    const lines = fields
      .filter((field) => !derived.includes(field.name))
      .flatMap((field) => {
        const row = !structs[field.type] && rows.find((r) => r.offset === base + field.offset);
        const type = optionType(field, rows, base, `${indent}  `);
        return [
          ...doc(row ? helpOf(row) : field.comment, `${indent}  `),
          `${indent}  ${field.key}?: ${type};`,
        ];
      });
    return ["{", ...lines, `${indent}}`].join("\n");
  }

  function resultType(field) {
    const inner = structs[field.type] && field.type;
    const named = inner?.includes(".") ? resultBody(inner) : inner && resultName(inner);
    let type = returnedAs[field.type] ?? named ?? simpleType(field);
    if (isHandle(api.structs[field.type])) type += " | null";
    if (field.array)
      type = typedArrays[field.type] ? `${typedArrays[field.type]} | null` : `${type}[]`;
    return field.length ? `Array<${type}>` : type;
  }

  function resultBody(name) {
    const lines = structs[name].fields.flatMap((field) => [
      ...doc(field.comment, "  "),
      `  ${field.key}: ${resultType(field)};`,
    ]);
    return ["{", ...lines, "}"].join("\n");
  }

  function liveBody(rows) {
    const lines = rows
      .filter((row) => row.flags & api.flags.live)
      .flatMap((row) => {
        const keys = row.flags & api.flags.keyed ? " | KeysOptions" : "";
        const type = liveValues[row.type] ?? union(row.choices);
        return [...doc(helpOf(row), "  "), `  "${camel(row.name)}": ${type}${keys};`];
      });
    return lines.length > 0 && ["{", ...lines, "}"].join("\n");
  }

  const named = (names) => [...names].filter((name) => !/\.|^sup_value$/.test(name));
  return [
    'import type * as supple from "../index.js";',
    'import type * as values from "../values.js";',
    ...Object.entries(api.enums).map(
      ([name, items]) => `export type ${pascal(name)} = ${union(Object.keys(items))};`,
    ),
    ...named(inputs).map((name) => {
      const body = optionsBody(name, tables[structs[name].kind] ?? [], 0, "");
      return `export interface ${optionsName(name)} ${body}`;
    }),
    ...named(outputs).map((name) => `export interface ${resultName(name)} ${resultBody(name)}`),
    ...Object.entries(tables)
      .filter(([, rows]) => liveBody(rows))
      .map(([kind, rows]) => `export interface ${pascal(`_${kind}`)}Params ${liveBody(rows)}`),
  ];
}
