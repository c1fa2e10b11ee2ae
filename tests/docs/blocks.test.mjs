// The manual's commands and code work.
import { testBlocks } from "./blocks.mjs";

testBlocks({ isShort: true });
