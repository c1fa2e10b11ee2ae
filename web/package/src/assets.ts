// Meshes and skeletons made ready for the solvers, for any number of objects to share.
import type {
  BodyMode,
  ChainAssetOptions,
  SoftAssetInfo,
  SoftAssetOptions,
} from "./generated/types.js";
import { Shared } from "./shared.js";
import { c, error } from "./wasm/module.js";
import { readResult } from "./wasm/read.js";
import { writing } from "./wasm/write.js";

export class SoftAsset extends Shared {
  readonly mode: BodyMode;
  /** What cooking found. */
  readonly info: SoftAssetInfo;

  constructor(options: SoftAssetOptions) {
    super(
      "sup_soft_asset",
      (result) =>
        writing((writer) => {
          const def = writer.struct("sup_soft_asset_def", options);
          return c.sup_soft_asset_cook(def, result, error);
        }),
      (address) => c.sup_soft_asset_destroy(address),
    );
    this.mode = options.mode ?? "soft";
    this.info = readResult("sup_soft_asset_info", (info) =>
      c.sup_soft_asset_get_info(this.address, info, error),
    );
  }
}

/** A joint without a parent has -1 in `parents`. */
export class ChainAsset extends Shared {
  readonly jointCount: number;

  constructor(options: ChainAssetOptions) {
    super(
      "sup_chain_asset",
      (result) =>
        writing((writer) => {
          const def = writer.struct("sup_chain_asset_def", options);
          return c.sup_chain_asset_cook(def, result, error);
        }),
      (address) => c.sup_chain_asset_destroy(address),
    );
    this.jointCount = options.parents?.length ?? 0;
  }
}
