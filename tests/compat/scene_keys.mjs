// What a scene may rely on, from its JSON Schema: a line for each key.
import { choices, formsOf, isKeys, sectionsOf } from "../schema/schema.mjs";

const number = (x) => (Math.abs(x) >= 1e6 ? x.toExponential().replace("+", "") : String(x));
const span = (min = -Infinity, max = Infinity) => `${number(min)}..${number(max)}`;

/** Whether `key` must be in `object`, and what must or must not be beside it. */
function useOf(object, key) {
  const rule = object.dependencies?.[key];
  return [
    (object.required?.includes(key) && "required") ||
      (choices(object.oneOf).includes(key) && "one of") ||
      (choices(object.anyOf).includes(key) && "some of") ||
      "optional",
    rule?.anyOf && `beside ${choices(rule.anyOf).join(" or ")}`,
    rule?.not && `without ${rule.not.required}`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function readSceneKeys(schema) {
  const lines = new Map();
  const describeAll = (node, at) => formsOf(node, schema).flatMap((form) => describe(form, at));

  function addKey(object, key, at) {
    const node = object.properties[key];
    const words = [
      ...describeAll(node, `${at}.${key}`),
      node["x-unit"] ? `in ${node["x-unit"]}` : "no unit",
      "default" in node ? `default ${JSON.stringify(node.default)}` : "no fixed default",
      useOf(object, key),
    ];
    lines.set(`${at}.${key}`, [...new Set(words)].join(" | "));
  }

  function describeKeys(form, at) {
    const [time, value] = form.properties.keys.items.items;
    lines.set("keys.keys time", describeAll(time).join(" | "));
    for (const key of Object.keys(form.properties)) if (key !== "keys") addKey(form, key, "keys");
    return describeAll(value, at).map((words) => `keys of ${words}`);
  }

  function describeObject(form, at) {
    const size = span(form.minProperties ?? 0, form.maxProperties);
    if (!form.properties)
      return describeAll(form.additionalProperties, at).map((item) => `${size} named ${item}`);
    for (const key of Object.keys(form.properties)) addKey(form, key, at);
    const needs = [form.required, form.oneOf && "one of", form.anyOf && "some of"].filter(Boolean);
    const words = form.minProperties ? `object of ${size}` : "object";
    return [needs.length ? `${words} with ${needs.flat().join(", ")}` : words];
  }

  function describeList(form, at) {
    if (!Array.isArray(form.items)) {
      const size = span(form.minItems ?? 0, form.maxItems);
      return describeAll(form.items, `${at}[]`).map((item) => `list of ${size} (${item})`);
    }
    const [firsts, seconds] = form.items.map((item) => describeAll(item, at));
    return firsts.flatMap((first) => seconds.map((second) => `[${first}, ${second}]`));
  }

  function describe(form, at) {
    if (form.section) return [form.section];
    if (form.enum) return form.enum.map((value) => JSON.stringify(value));
    if (form.type === "boolean") return ["true", "false"];
    if (form.type === "array") return describeList(form, at);
    if (form.type === "object") return (isKeys(form) ? describeKeys : describeObject)(form, at);
    if (form.type !== "string") return [`${form.type} ${span(form.minimum, form.maximum)}`];
    return [`string ${form.pattern ?? span(form.minLength ?? 0, form.maxLength)}`];
  }

  for (const [name, node] of sectionsOf(schema))
    lines.set(name, describeAll(node, name).join(" | "));
  return lines;
}
