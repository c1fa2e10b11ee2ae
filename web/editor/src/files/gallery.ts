// The project's examples, which come with the page.
import examples from "../../gallery/examples.json";
import { upload } from "./folder.js";
import type { Session } from "./session.js";

export const groups = [...new Set(examples.map(({ group }) => group))].map((heading) => ({
  heading,
  examples: examples.filter(({ group }) => group === heading),
}));

async function fetchFile(path: string) {
  const response = await fetch(`gallery/${path}`).catch(() => null);
  if (!response?.ok) throw new Error(`The gallery's ${path} could not be loaded.`);
  return response.blob();
}

/** Its models are copied to the folder at once; the scene has no file until it is saved. */
async function bringAlong(name: string) {
  let text = await (await fetchFile(`${name}.json`)).text();
  for (const path of new Set(text.match(/(?<=")models\/[^"]+/g))) {
    const copy = await upload({ path, content: await fetchFile(path) });
    text = text.replaceAll(`"${path}"`, JSON.stringify(copy));
  }
  return text.replace(/^(\/\/.*\n)+/, ""); // its heading tells how to bake the original
}

export async function openExample(session: Session, name: string) {
  if (!(await session.mayLeave())) return;
  await session.begin(
    `${name}.json`,
    await session.during("Copying the example", bringAlong(name)),
  );
}
