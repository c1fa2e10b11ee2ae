import { testCuts } from "./cuts.mjs";

testCuts(40);
