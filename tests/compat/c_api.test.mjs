// A program that was written, or built, against an earlier release's library keeps working.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { readHeaders } from "../../web/package/tools/headers.mjs";
import { readTables } from "../../web/package/tools/tables.mjs";
import { root, scratch } from "../support/supple.mjs";
import { fieldsInPadding, readCApi } from "./c_api.mjs";
import { assertCompatible, breaks, readRecord } from "./record.mjs";

test("functions, structs and constants are as recorded", () => {
  const now = readCApi(path.join(root, "include"));
  assert.deepEqual(fieldsInPadding(readRecord("c-api.txt"), now), []);
  assertCompatible("c-api.txt", now);
});

test("the library neither takes nor returns by value a struct that may grow", () => {
  const recorded = readRecord("c-api.txt");
  const grows = ({ type, pointers }) =>
    !pointers && recorded.get(`size of ${type}`)?.startsWith("up to");
  assert.ok(grows({ type: "sup_world_def" }));
  for (const each of readHeaders(path.join(root, "include/supple")).functions)
    assert.ok(![each, ...each.parameters].some(grows), each.name);
});

test("the parameters that programs name are as recorded", () => {
  const api = readHeaders(path.join(root, "include/supple"));
  const tables = readTables(api, path.join(root, "web/package/dist/supple.wasm"));
  const entries = Object.entries(tables).flatMap(([kind, rows]) =>
    rows.flatMap(({ name, type, unit, initial, flags, choices, min, max }) => {
      const traits = Object.keys(api.flags).filter((flag) => flags & api.flags[flag]);
      const words = [type, unit && `in ${unit}`, `default ${initial}`, ...traits, ...choices];
      const usual = [[`${kind} ${name}`, words.filter(Boolean).join(" | ")]];
      if (type === "bool" || type === "enum") return usual;
      return [
        ...usual,
        [`${kind} ${name} min`, `from ${min}`],
        [`${kind} ${name} max`, `up to ${max}`],
      ];
    }),
  );
  assertCompatible("c-parameters.txt", new Map(entries));
});

test("each kind of break is caught, and each kind of growth allowed", (t) => {
  const header = `#include <stddef.h>
    #define SUP_MAX_LEGS 4U
    typedef enum sup_gait { SUP_WALK, SUP_TROT } sup_gait;
    typedef struct sup_point { float x, y; } sup_point;
    typedef struct sup_dog { unsigned size; struct { float low, high; } ears; int tail; } sup_dog;
    typedef struct sup_paw { _Bool left; int toes, reserved[2]; } sup_paw;
    int sup_bark(const sup_dog *dog, int times);`;
  const files = scratch(t);
  const read = (text) => files.write("supple/supple.h", text) && readCApi(files.folder);
  const before = read(header);
  for (const [old, changed, expected] of [
    ["sup_bark", "sup_woof", /sup_bark is gone/],
    ["const sup_dog", "sup_dog", /function sup_bark was/],
    ["SUP_WALK,", "SUP_WALK, SUP_AMBLE,", /SUP_TROT was "1" and is "2"/],
    ["x, y;", "x, y, z;", /size of sup_point/],
    ["low, high", "high, low", /sup_dog.ears.low/],
    ["int tail", "float tail", /sup_dog.tail/],
    ["4U", "3U", /SUP_MAX_LEGS/],
  ])
    assert.match(breaks(before, read(header.replace(old, changed))).join(), expected);

  const grown = header
    .replace("4U", "6U")
    .replace("SUP_TROT", "SUP_TROT, SUP_GALLOP")
    .replace("int tail;", "int tail, nose;")
    .replace("reserved[2]", "claws, reserved[1]")
    .replace("int times", "int count");
  const after = read(`${grown} void sup_sit(void);`);
  assert.deepEqual([...breaks(before, after), ...fieldsInPadding(before, after)], []);
  const squeezed = read(header.replace("left;", "left, sore;"));
  assert.deepEqual(fieldsInPadding(before, squeezed), ["field sup_paw.sore"]);
});
