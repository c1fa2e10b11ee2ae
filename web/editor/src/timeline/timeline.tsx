import "./timeline.css";
import { type Signal, useSignal } from "@preact/signals";
import { asList, asObject, isSamePath } from "../document/json.js";
import type { Editor, Simulation } from "../editor.js";
import { Select } from "../panels/fields/inputs.js";
import { ClipSelect } from "../panels/forms/node.js";
import { objectLists, worded } from "../panels/scene/items.js";
import { objectsOn } from "../panels/scene/make.js";
import { findNode, modelAtHand, selectedNode, selectedPath } from "../panels/scene/nodes.js";
import type { Path } from "../scene_document.js";
import { Button } from "../ui/button.js";
import { clamp, followDrag, shareIn } from "../ui/drag.js";
import { takeDelete } from "../ui/keyboard.js";
import {
  findTracks,
  type Keyed,
  keyIndexAt,
  sample,
  withKey,
  withKeyMoved,
  withoutKey,
} from "./keys.js";
import { pauseToKey, playheadOf, togglePlay } from "./playhead.js";

type Chosen = Signal<{ path: Path; time: number } | null>;

const stepRate = ({ document }: Editor) => Number(document.get(["step_rate"])) || 60;

/** The time under the pointer, at a whole step. */
function timeAt(editor: Editor, lane: Element, event: MouseEvent): number {
  const time = clamp(shareIn(lane, event)[0], 0, 1) * editor.simulation.duration.peek();
  return Math.round(time * stepRate(editor)) / stepRate(editor);
}

const percent = ({ duration }: Simulation, time: number) =>
  `${(100 * time) / (duration.value || 1)}%`;

/** Of the selection, and of the node or the objects that go with it. */
function tracksOf(editor: Editor) {
  const scene = editor.document.value.value;
  const path = selectedPath(editor);
  if (path?.length === 0) {
    const isList = (key: string) => ["nodes", ...objectLists].includes(key);
    return Object.keys(scene).flatMap((key) => (isList(key) ? [] : findTracks(scene[key], [key])));
  }
  const item = asObject(path ? editor.document.get(path) : undefined);
  const node = selectedNode(editor);
  const holder = node ?? findNode(editor, item.node ?? asList(item.roots)[0]);
  const paths = node ? [path, ...objectsOn(scene, node)] : [path, holder?.path];
  return paths.flatMap((own) => (own ? findTracks(editor.document.get(own), own) : []));
}

function Track({
  editor,
  path,
  track,
  chosen,
}: {
  editor: Editor;
  path: Path;
  track: Keyed;
  chosen: Chosen;
}) {
  const { document, simulation } = editor;
  const name = worded(path.slice(typeof path[1] === "number" ? 2 : 0).join(" "));
  const chosenIndex =
    chosen.value && isSamePath(chosen.value.path, path) ? keyIndexAt(track, chosen.value.time) : -1;

  function grab(event: PointerEvent, index: number) {
    event.stopPropagation();
    if (event.button !== 0) return;
    const lane = (event.currentTarget as Element).parentElement as HTMLElement;
    let value = track;
    chosen.value = { path, time: track.keys[index][0] };
    const move = (next: PointerEvent) => {
      const time = timeAt(editor, lane, next);
      const moved = withKeyMoved(track, index, time);
      if (!moved) return;
      value = moved;
      chosen.value = { path, time };
      document.edit("move a key", [{ path, value }], true);
    };
    followDrag(event, move, (hasMoved) => {
      if (hasMoved) return document.edit("move a key", [{ path, value }]);
      simulation.isPlaying.value = false;
      simulation.seek(clamp(track.keys[index][0], 0, simulation.duration.peek()));
    });
  }
  function add(time: number) {
    chosen.value = { path, time };
    document.edit("add a key", [{ path, value: withKey(track, time, sample(track, time)) }]);
  }
  const remove = (index: number) =>
    document.edit("delete a key", [{ path, value: withoutKey(track, index) }]);
  const set = (key: string, value: string | true | undefined) =>
    document.edit(`change ${key}`, [{ path: [...path, key], value }]);
  return (
    <fieldset class="track" aria-label={name}>
      <div class="track-head">
        <span title={name}>{name}</span>
        <Select
          label="Interpolation"
          value={`${track.interpolation ?? "linear"}`}
          options={["linear", "smooth", "step"]}
          onChange={(how) => set("interpolation", how)}
        />
        <Button
          icon="loop"
          title="Repeat the keys"
          isOn={track.loop === true}
          onClick={() => set("loop", track.loop ? undefined : true)}
        />
        <Button
          icon="add"
          title="Add a key at the playhead"
          onClick={() => add(pauseToKey(simulation, { keys: track.keys }))}
        />
        <Button
          icon="trash"
          title="Delete the chosen key"
          isDisabled={chosenIndex < 0}
          onClick={() => remove(chosenIndex)}
        />
      </div>
      <div class="lane" onPointerDown={(event) => scrub(editor, event)}>
        {track.keys.map(([time], i) => (
          <button
            key={`${i}`}
            type="button"
            class={time < 0 || time > simulation.duration.value ? "key is-outside" : "key"}
            title={`Key at ${time} s`}
            aria-pressed={i === chosenIndex}
            style={{ left: percent(simulation, clamp(time, 0, simulation.duration.value)) }}
            onPointerDown={(event) => grab(event, i)}
            onKeyDown={(event) => takeDelete(event, () => remove(i))}
          />
        ))}
      </div>
    </fieldset>
  );
}

function scrub(editor: Editor, event: PointerEvent) {
  if (event.button !== 0) return;
  const lane = event.currentTarget as Element;
  const seek = (at: PointerEvent) => editor.simulation.seek(timeAt(editor, lane, at));
  editor.simulation.isPlaying.value = false;
  seek(event);
  followDrag(event, seek);
}

function Ruler({ editor }: { editor: Editor }) {
  const { simulation } = editor;
  const duration = simulation.duration.value || 1;
  const power = 10 ** Math.floor(Math.log10(duration / 10));
  const step = [1, 2, 5, 10].map((n) => n * power).find((n) => duration / n <= 12) as number;
  const times = Array.from({ length: Math.floor(duration / step + 1e-6) + 1 }, (_, i) => i * step);
  return (
    <div class="lane ruler" title="Drag to scrub" onPointerDown={(event) => scrub(editor, event)}>
      {times.map((time) => (
        <span key={time} style={{ left: percent(simulation, time) }}>
          {Number(time.toPrecision(4))}
        </span>
      ))}
    </div>
  );
}

function Playhead({ simulation }: { simulation: Simulation }) {
  const time = playheadOf(simulation);
  return (
    <div class="playhead">
      <i style={{ left: percent(simulation, time) }} />
    </div>
  );
}

function Clock({ simulation: { time, duration } }: { simulation: Simulation }) {
  return (
    <span class="clock">
      <b>{time.value.toFixed(2)}</b> / {duration.value.toFixed(2)} s
    </span>
  );
}

export function Timeline({ editor }: { editor: Editor }) {
  const { simulation } = editor;
  const chosen: Chosen = useSignal(null);
  const model = modelAtHand(editor);
  const tracks = tracksOf(editor);
  const isPlaying = simulation.isPlaying.value;
  return (
    <section class="timeline" aria-label="Timeline">
      <div class="track">
        <div class="track-head transport">
          <Button icon="start" title="To the start (Home)" onClick={() => simulation.seek(0)} />
          <Button icon="back" title="Step back (←)" onClick={() => simulation.stepBy(-1)} />
          <Button
            icon={isPlaying ? "pause" : "play"}
            look="primary"
            title={isPlaying ? "Pause (Space)" : "Play (Space)"}
            onClick={() => togglePlay(simulation)}
          />
          <Button icon="right" title="Step on (→)" onClick={() => simulation.stepBy(1)} />
          <Button
            icon="loop"
            title="Start again at the end"
            isOn={simulation.repeats.value}
            onClick={() => simulation.setRepeats(!simulation.repeats.peek())}
          />
          <Clock simulation={simulation} />
        </div>
        <Ruler editor={editor} />
      </div>
      <div class="tracks">
        {!!model?.source?.clips.length && (
          <div class="track">
            <div class="track-head">
              <span title={model.title}>Clip of {model.title}</span>
              <ClipSelect editor={editor} node={model} />
            </div>
            <div class="lane" onPointerDown={(event) => scrub(editor, event)} />
          </div>
        )}
        {tracks.map((track) => (
          <Track key={track.path.join("/")} editor={editor} chosen={chosen} {...track} />
        ))}
        {tracks.length === 0 && (
          <p class="remark">To animate a value, click the ◇ beside it. Its keys appear here.</p>
        )}
      </div>
      <Playhead simulation={simulation} />
    </section>
  );
}
