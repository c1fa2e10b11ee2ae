// The rest of docs/limits.md.
import { others, testEach, testMemory } from "./excesses.mjs";

testEach(others);
testMemory();
