import { testCuts } from "./cuts.mjs";

testCuts(Number.POSITIVE_INFINITY);
