import { signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Editor } from "../editor.js";
import type { Problem } from "../server.js";
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/dialog.js";
import { Icon } from "../ui/icon.js";
import { call, fileUrl, type Progress, sentence } from "./client.js";
import {
  type ExportFormat,
  type ExportOption,
  exportFormats,
  exportOptions,
} from "./export_formats.js";
import { scenePath } from "./folder.js";
import { folderOf, nameOf, sizeText, stemOf } from "./paths.js";
import { prompt } from "./prompts.js";

interface Outcome {
  problems: Problem[];
  files: { path: string; size: number }[];
  /** A file is in the way, which may be replaced. */
  conflict?: boolean;
}

// These last from one export to the next.
const chosenFormat = signal(exportFormats[0]);
const values = signal<Record<string, string>>({});

/** With what the scene offers for it. */
function describeOption({ document, simulation }: Editor, format: ExportFormat, name: string) {
  const option: ExportOption = { ...exportOptions[name] };
  if (name === "duration") option.placeholder = String(+simulation.duration.value.toFixed(3));
  if (name === "fps") option.placeholder = String(document.get(["fps"]) ?? 60);
  if (name === "object") {
    const current = simulation.current.value;
    const lists = ["soft_bodies", "jiggles", "deformers", "chains"];
    if (!format.holdsOneBody) lists.push("emitters");
    const choices = (current?.scene.objects ?? [])
      .filter((_, i) => lists.includes(String(current?.cooked.objects[i][0])))
      .map((object): [string, string] => [object.name, object.name]);
    option.choices = format.holdsOneBody ? choices : [["", "Everything"], ...choices];
  }
  return option;
}

function chosenValue(name: string, { choices }: ExportOption) {
  const value = values.value[name] ?? "";
  return !choices || choices.some(([at]) => at === value) ? value : (choices[0]?.[0] ?? "");
}

function OptionRow({
  name,
  option,
  onEdit,
}: {
  name: string;
  option: ExportOption;
  onEdit(): void;
}) {
  const { label, unit, choices, placeholder } = option;
  const shared = {
    id: `export-${name}`,
    value: chosenValue(name, option),
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      values.value = { ...values.value, [name]: currentTarget.value };
      onEdit();
    },
  };
  return (
    <>
      <label for={shared.id}>{label}</label>
      {choices ? (
        <select {...shared}>
          {choices.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      ) : (
        <input {...shared} inputMode="decimal" placeholder={placeholder} />
      )}
      <small>{unit}</small>
    </>
  );
}

function Result({ outcome: { problems, files, conflict } }: { outcome: Outcome }) {
  const shown = problems.filter(({ severity }) => severity !== "note");
  return (
    <div class="export-result" role="status">
      {files.map(({ path, size }) => (
        <p key={path}>
          <Icon name="check" />
          <span>{path}</span>
          <small>{sizeText(size)}</small>
          <a href={fileUrl(path)} download={nameOf(path)}>
            Download
          </a>
        </p>
      ))}
      {shown.map(({ severity, message }) => (
        <p key={message}>
          <Icon name={conflict ? "warning" : severity} />
          <span>{sentence(message)}</span>
        </p>
      ))}
    </div>
  );
}

function ExportDialog({ editor, onClose }: { editor: Editor; onClose(): void }) {
  const stem = useSignal(stemOf(scenePath.peek()));
  const progress = useSignal<Progress | null>(null);
  const outcome = useSignal<Outcome | null>(null);
  const running = useRef<AbortController | null>(null);
  useEffect(() => () => running.current?.abort(), []);
  const format = chosenFormat.value;
  const options = format.options.map(
    (name) => [name, describeOption(editor, format, name)] as const,
  );
  const folder = `${folderOf(scenePath.peek())}exports/`;
  const forgetOutcome = () => {
    outcome.value = null;
  };

  async function run() {
    const given = options.map(([name, option]) => [name, chosenValue(name, option).trim()]);
    const request = {
      text: editor.document.text.peek(),
      output: folder + stem.value.trim() + format.extension,
      options: Object.fromEntries(given.filter(([, value]) => value)),
      replaces: outcome.value?.conflict,
    };
    running.current = new AbortController();
    const { signal } = running.current;
    const onProgress = (next: Progress) => {
      progress.value = next;
    };
    forgetOutcome();
    onProgress({ task: "Starting", percent: 0 });
    try {
      outcome.value = await call<Outcome>("export", scenePath.peek(), request, {
        signal,
        onProgress,
      });
    } catch (error) {
      const message = signal.aborted ? "Cancelled" : (error as Error).message;
      const severity = signal.aborted ? "warning" : "error";
      outcome.value = { files: [], problems: [{ severity, message, path: [], line: null }] };
    }
    progress.value = null;
  }

  const actions = progress.value ? (
    <>
      <p>{progress.value.task}</p>
      <progress max={100} value={progress.value.percent} />
      <Button onClick={() => running.current?.abort()}>Cancel</Button>
    </>
  ) : (
    <Button look="primary" isDisabled={!stem.value.trim()} onClick={run}>
      {outcome.value?.conflict ? "Replace" : "Export"}
    </Button>
  );
  return (
    <Dialog title="Export" class="export" onClose={onClose} actions={actions}>
      <fieldset class="export-formats" aria-label="Format" disabled={progress.value !== null}>
        {exportFormats.map((at) => (
          <button
            key={at.extension}
            type="button"
            aria-pressed={at === format}
            onClick={() => {
              chosenFormat.value = at;
              forgetOutcome();
            }}
          >
            {at.title} <small>{at.extension}</small>
          </button>
        ))}
      </fieldset>
      <div class="export-settings">
        <p>{format.help}</p>
        <fieldset disabled={progress.value !== null}>
          <label for="export-name">Name</label>
          <input
            id="export-name"
            title={`It is written to ${folder}`}
            value={stem.value}
            onInput={({ currentTarget }) => {
              stem.value = currentTarget.value;
              forgetOutcome();
            }}
          />
          <small>{format.extension}</small>
          {options.map(([name, option]) => (
            <OptionRow key={name} name={name} option={option} onEdit={forgetOutcome} />
          ))}
        </fieldset>
        {outcome.value && <Result outcome={outcome.value} />}
      </div>
    </Dialog>
  );
}

export const showExport = (editor: Editor) =>
  prompt((answer) => <ExportDialog editor={editor} onClose={() => answer(null)} />);
