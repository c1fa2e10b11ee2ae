// Reads the parameter tables out of the built module.
import fs from "node:fs";

const shortest = (float) =>
  [6, 7, 8, 9]
    .map((digits) => Number(float.toPrecision(digits)))
    .find((short) => Math.fround(short) === float);

/** Gives the rows of each kind of def, such as "soft_body". */
export function readTables(api, wasmFile) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(wasmFile)));
  exports._initialize();
  const memory = Buffer.from(exports.memory.buffer);
  const text = (address) => memory.toString("utf8", address, memory.indexOf(0, address));
  const at = Object.fromEntries(api.structs.sup_param.fields.map((f) => [f.name, f.offset]));
  const types = Object.keys(api.enums.sup_param_type);

  function readRow(row) {
    const word = (offset) => memory.readUInt32LE(row + offset);
    const float = (offset) => shortest(memory.readFloatLE(row + offset));
    const choices = [];
    for (let item = word(at.choices); item && memory.readUInt32LE(item); item += 4)
      choices.push(text(memory.readUInt32LE(item)));
    return {
      name: text(word(at.name)),
      type: types[word(at.type)],
      offset: word(at.offset),
      flags: word(at.flags),
      unit: text(word(at.unit)),
      min: float(at.min),
      max: float(at.max),
      initial: [0, 4, 8].map((offset) => float(at.initial + offset)),
      choices,
      help: text(word(at.help)),
    };
  }

  const tables = {};
  for (const [kind, value] of Object.entries(api.enums.sup_def_kind)) {
    const rows = [];
    while (exports.sup_param_at(value, rows.length))
      rows.push(readRow(exports.sup_param_at(value, rows.length)));
    tables[kind] = rows;
  }
  return tables;
}
