// A scene whose chains swing a skin.
import { traveller } from "../cli/chain_fixtures.mjs";

export const skirtedWalk = {
  supple: 1,
  model: traveller,
  clip: "Walk",
  fps: 10,
  chains: [
    { name: "skirt", roots: ["Skirt_*"], preset: "skirt", links: "loop" },
    { roots: ["Ponytail"] },
  ],
};
