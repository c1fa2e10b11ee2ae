import type { Cooked, Cooker } from "../server.js";
import { call } from "./client.js";
import { scenePath } from "./folder.js";

interface Texture {
  file: string;
  type: string;
  stamp: string;
  /** Of its bytes in the response; 0 if the page holds them. */
  size: number;
}

interface Answer extends Partial<Pick<Cooked, "nodes" | "objects">>, Pick<Cooked, "problems"> {
  size?: number;
  textures?: Texture[];
}

export function createCooker(): Cooker {
  /** By stamp. An image is sent once, and not with each edit. */
  const imageUrls = new Map<string, string>();

  function keepImages(textures: Texture[], bytes: Uint8Array<ArrayBuffer>) {
    const urls: Cooked["textures"] = {};
    let start = 0;
    for (const { file, type, stamp, size } of textures) {
      const content = bytes.subarray(start, start + size);
      urls[file] = imageUrls.get(stamp) ?? URL.createObjectURL(new Blob([content], { type }));
      imageUrls.set(stamp, urls[file]);
      start += size;
    }
    return urls;
  }

  return {
    async cook(text, signal) {
      const held = Object.fromEntries([...imageUrls.keys()].map((stamp) => [stamp, true]));
      const answer = await call<Answer>("cook", scenePath.peek(), { text, held }, { signal });
      const { problems, size, nodes = [], objects = [], textures = [], bytes } = answer;
      return {
        bytes: size ? bytes.slice(0, size) : null,
        problems,
        // One without a name must still be told from the others when it is selected.
        nodes: nodes.map((node) =>
          node.reference || node.entry === null
            ? node
            : { ...node, reference: `nodes[${node.entry}]` },
        ),
        objects,
        textures: keepImages(textures, bytes.subarray(size)),
      };
    },
    async weigh(text, map) {
      return (await call<{ values: number[] }>("weigh", scenePath.peek(), { text, map })).values;
    },
  };
}
