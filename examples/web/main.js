// Plays the project's examples. ?scene=NAME picks one, and ?time=SECONDS shows it still.
import { init } from "supple";
import { playCooked } from "./cooked.js";
import { playHandmade } from "./handmade.js";
import { enablePulling } from "./pulling.js";
import { Studio } from "./studio.js";

const [canvas, picker, restart, status] = ["canvas", "select", "button", "output"].map((name) =>
  document.querySelector(name),
);
const query = new URLSearchParams(location.search);
const studio = new Studio(canvas);
let show;

async function open(name) {
  const next = await (name === "handmade" ? playHandmade(studio) : playCooked(studio, name));
  show?.stage.dispose();
  show = next;
  studio.present(show);
}

function report(problem) {
  status.value = problem.message;
  throw problem;
}

let last;
let cost = 0;
function frame(now) {
  const start = performance.now();
  show.update(Math.min((now - (last ?? now)) / 1000, 0.1), Boolean(studio.grab));
  studio.follow();
  last = now;
  cost += 0.05 * (performance.now() - start - cost);
  status.value = `${cost.toFixed(2)} ms a frame. Drag to pull, or to look around`;
  studio.render();
}

await init();
const names = await (await fetch("scenes/")).json();
picker.append(...["handmade", ...names].map((name) => new Option(name)));
picker.value = query.get("scene") ?? "cape";
picker.onchange = restart.onclick = () => open(picker.value).catch(report);
await open(picker.value).catch(report);
enablePulling(studio, () => show.stage.world);

if (query.has("time")) {
  for (let step = 0; step < 60 * Number(query.get("time")); step++) {
    show.update(1 / 60);
    studio.follow();
  }
  studio.render();
  status.value = `${query.get("time")} s`;
} else studio.renderer.setAnimationLoop(frame);
document.body.dataset.ready = "true";
