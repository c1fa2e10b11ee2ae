import { asObject } from "../../document/json.js";
import type { Editor } from "../../editor.js";
import { Form } from "../fields/form.js";
import { nameField, nodeNames } from "../fields/pickers.js";
import { slotAt } from "../fields/slot.js";
import { spec, specsOf, toggle } from "../fields/specs.js";
import { field } from "../fields/value_row.js";
import { namesOf, objectLists } from "../scene/items.js";
import { count, vector, wordsOr } from "./shared.js";
import { groupsFrom } from "./table.js";

export function WorldForm({ editor }: { editor: Editor }) {
  const scene = editor.document.value.value;
  const view = editor.simulation.current.value?.scene.view;
  const seconds = { unit: "s", min: 0 };
  const followed = [
    ...nodeNames(editor),
    ...namesOf(scene, "soft_bodies"),
    ...namesOf(scene, "emitters"),
  ];
  const background = spec("camera.background", "Behind the scene", {
    type: "color",
    default: "auto",
  });
  const rows = specsOf("world").filter(({ key }) => key !== "max_steps");
  const groups = groupsFrom(rows, [
    {
      title: "Forces",
      isOpen: true,
      entries: ["gravity", "wind.velocity=Wind", "wind.turbulence=Gusts", "wind.*"],
    },
    {
      title: "Time",
      isOpen: true,
      entries: [
        field(
          spec("duration", "Seconds that are baked", {
            ...seconds,
            default: view?.duration,
            slider: [0.5, 60, "log"],
          }),
        ),
        field(
          spec("preroll", "Seconds run before the first frame, so that things settle", {
            ...seconds,
            default: 0,
            slider: [0, 5],
          }),
        ),
        field({
          ...toggle("loop", "The last frame of a bake meets its first"),
          label: "Seamless loop",
        }),
        field(
          count("fps", "Frames written a second. It never changes the motion", 60, [1, 120], {
            label: "Frame rate",
            unit: "1/s",
          }),
        ),
        "step_rate",
      ],
    },
    {
      title: "Camera of previews",
      entries: [
        field(vector("camera.position", "Without one, it frames the action")),
        field(vector("camera.target", "What it looks at")),
        field(
          spec("camera.fov", "Vertical", {
            label: "Field of view",
            unit: "°",
            min: 1,
            max: 179,
            slider: [10, 120],
          }),
        ),
        nameField("camera.follow", "It travels with this", followed, { absent: "Nothing" }),
        wordsOr(background, ["auto", "studio", "dark"], "A colour", "#0c1838"),
      ],
    },
  ]);
  const shortForm = "model" in asObject(scene) ? ["model", "clip"] : [];
  const without = ["supple", "nodes", ...objectLists, ...shortForm];
  return <Form slot={slotAt(editor, [])} groups={groups} without={without} />;
}
