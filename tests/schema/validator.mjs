import Ajv from "ajv";
import { schema } from "./schema.mjs";

// A keyword that is neither draft 7's nor one of these fails.
const keywords = ["x-unit", "markdownDescription", "allowComments", "allowTrailingCommas"];
const ajv = new Ajv({ keywords, strictTypes: true, inlineRefs: false, code: { optimize: false } });
const validate = ajv.compile(schema);

/** What the schema finds wrong with a scene, or "". */
export const faultsOf = (scene) => (validate(scene) ? "" : ajv.errorsText(validate.errors));
