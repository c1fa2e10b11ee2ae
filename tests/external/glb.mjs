// Checks a GLB with Khronos's validator.
import assert from "node:assert/strict";
import validator from "gltf-validator";
import { parseGlb } from "./glb_contents.mjs";

// A skinned mesh stays where its source has it in the tree, and a simulated one has no tangents.
const expectedWarnings = [
  "NODE_SKINNED_MESH_NON_ROOT",
  "NODE_SKINNED_MESH_LOCAL_TRANSFORMS",
  "MESH_PRIMITIVE_GENERATED_TANGENT_SPACE",
];

/** Asserts that the validator finds no error and no other warning. Returns the file's JSON. */
export async function assertValid(bytes, alsoExpected = []) {
  const ignoredIssues = [...expectedWarnings, ...alsoExpected];
  const { issues } = await validator.validateBytes(new Uint8Array(bytes), {
    ignoredIssues,
    maxIssues: 0,
  });
  assert.deepEqual(issues.messages.filter(({ severity }) => severity <= 1).slice(0, 5), []);
  return parseGlb(bytes).json;
}
