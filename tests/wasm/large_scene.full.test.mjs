import { test } from "node:test";
import { assertOneHash, skip } from "./modules.mjs";

test("the large scene has one hash, in wasm and native", { skip }, () => assertOneHash("large"));
