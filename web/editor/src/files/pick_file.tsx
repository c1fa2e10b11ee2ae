import { useSignal } from "@preact/signals";
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/dialog.js";
import { FileList } from "./file_list.js";
import { scenePath, type Upload, uploadTogether } from "./folder.js";
import { arrange, browse, droppedFiles } from "./incoming.js";
import { type FileKind, referenceTo } from "./paths.js";
import { prompt } from "./prompts.js";

export type PickedKind = "model" | "mesh" | "image" | "effect" | "animation";

/** The first of `kinds` is what is sought, and the others may be uploaded with it. */
const picks: Record<PickedKind, { noun: string; kinds: FileKind[] }> = {
  model: { noun: "a model", kinds: ["model", "companion", "image"] },
  mesh: { noun: "a mesh", kinds: ["model", "companion", "image"] },
  image: { noun: "an image", kinds: ["image"] },
  effect: { noun: "a particle effect", kinds: ["effect", "image"] },
  animation: { noun: "an animation", kinds: ["animation"] },
};

function Picker({ kind, answer }: { kind: PickedKind; answer(path: string | null): void }) {
  const { noun, kinds } = picks[kind];
  const remark = useSignal("You can also drop a file here.");
  async function take(coming: Promise<Upload[]>) {
    try {
      const files = await coming;
      if (files.length === 0) return;
      remark.value = "Copying…";
      answer(await uploadTogether(await arrange(files, [kinds[0]])));
    } catch (error) {
      remark.value = (error as Error).message;
    }
  }
  function onDrop(event: DragEvent) {
    event.preventDefault();
    if (event.dataTransfer) take(droppedFiles(event.dataTransfer));
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button does the same as dropping
    <div onDrop={onDrop}>
      <Dialog
        title={`Choose ${noun}`}
        class="picker"
        onClose={() => answer(null)}
        actions={
          <>
            <p role="status">{remark}</p>
            <Button icon="folder" onClick={() => take(browse(kinds))}>
              From this computer…
            </Button>
          </>
        }
      >
        <FileList kinds={[kinds[0]]} empty="The scene's folder has none yet." onChoose={answer} />
      </Dialog>
    </div>
  );
}

/** From the server's folder. */
export const pickPath = (kind: PickedKind) =>
  prompt<string>((answer) => <Picker kind={kind} answer={answer} />);

/** Lets the artist choose or upload a file. Gives its path as the scene must write it, or null. */
export async function pickFile(kind: PickedKind) {
  const path = await pickPath(kind);
  return path && referenceTo(path, scenePath.peek());
}
