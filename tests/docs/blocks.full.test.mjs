// The manual's commands work exactly as they are written, and its scenes bake.
import { testBlocks } from "./blocks.mjs";

testBlocks({ isShort: false });
