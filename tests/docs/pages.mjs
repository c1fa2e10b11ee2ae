// The manual's pages, as prose and fenced blocks.
//
// A comment on the line before a block, which is invisible when rendered, excuses it or some of its
// commands from being run:
//     <!-- not run: REASON -->
//     <!-- not run (make, npm): REASON -->
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { root } from "../support/supple.mjs";

export const read = (file) => fs.readFileSync(path.join(root, file), "utf8");

/** The paths of the files below a folder of the source, without what is built or installed. */
export function filesBelow(folder) {
  return fs
    .readdirSync(path.join(root, folder), { withFileTypes: true })
    .filter(({ name }) => !["node_modules", "dist"].includes(name))
    .flatMap((entry) => {
      const file = `${folder}/${entry.name}`;
      return entry.isDirectory() ? filesBelow(file) : [file];
    });
}

const FENCED =
  /^(?:<!-- not run(?: \((?<programs>.+?)\))?: (?<reason>.+) -->\n)?```(?<language>.*)\n(?<code>[\s\S]*?)^```$/gm;

function readPage(file) {
  const text = read(file);
  const blocks = [...text.matchAll(FENCED)].map(({ groups, index }) => ({
    language: groups.language,
    code: groups.code,
    line: text.slice(0, index).split("\n").length + (groups.reason ? 2 : 1),
    isExcused: Boolean(groups.reason && !groups.programs),
    excusedPrograms: groups.programs?.split(", ") ?? [],
  }));
  const prose = text.replace(FENCED, "");
  assert.doesNotMatch(
    prose,
    /^\s*(```|~~~|<!-- not run)/m,
    `${file} has a block that is not found`,
  );
  return { file, text, prose, blocks };
}

/** Where a page's links and pictures lead, but for those on the web. */
export const links = ({ prose }) =>
  [...prose.matchAll(/(?:\]\(|src="|href=")(?!https?:)([^)"]+)/g)].map(([, target]) => target);

export const pages = ["docs", "bench", "examples", "shaders", "tests", "web"]
  .flatMap(filesBelow)
  .filter((file) => file.endsWith(".md"))
  .concat("README.md")
  .map(readPage);
