import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Icon, type IconName } from "../ui/icon.js";
import { fileUrl } from "./client.js";
import { type FolderFile, listFiles } from "./folder.js";
import { type FileKind, folderOf, nameOf, sizeText } from "./paths.js";

interface FileListProps {
  kinds: readonly FileKind[];
  /** Shown if the folder has none. */
  empty: string;
  onChoose(path: string): void;
}

const icons: Partial<Record<FileKind, IconName>> = {
  scene: "world",
  model: "model",
  effect: "emitter",
  animation: "bone",
};
const mostWithoutSearch = 8;

function Row({ file: { path, kind, size }, onChoose }: { file: FolderFile; onChoose(): void }) {
  return (
    <button type="button" title={path} aria-label={path} onClick={onChoose}>
      {/\.(png|jpe?g|webp)$/i.test(path) ? (
        <img src={fileUrl(path)} alt="" loading="lazy" />
      ) : (
        <Icon name={icons[kind] ?? "brush"} />
      )}
      <span>
        {nameOf(path)} <small>{folderOf(path).slice(0, -1)}</small>
      </span>
      <small>{sizeText(size)}</small>
    </button>
  );
}

/** The folder's files of some kinds, in the order of those. */
export function FileList({ kinds, empty, onChoose }: FileListProps) {
  const found = useSignal<FolderFile[]>([]);
  const remark = useSignal("Looking…");
  const query = useSignal("");
  useEffect(() => {
    listFiles().then(
      (files) => {
        found.value = files;
        remark.value = empty;
      },
      (error: Error) => {
        remark.value = error.message;
      },
    );
  }, [empty]);
  const files = kinds.flatMap((kind) => found.value.filter((file) => file.kind === kind));
  const shown = files.filter(({ path }) => path.toLowerCase().includes(query.value.toLowerCase()));
  return (
    <>
      {files.length > mostWithoutSearch && (
        <input
          type="search"
          placeholder="Search"
          aria-label="Search the files"
          onInput={({ currentTarget }) => {
            query.value = currentTarget.value;
          }}
        />
      )}
      <div class="file-list">
        {shown.map((file) => (
          <Row key={file.path} file={file} onChoose={() => onChoose(file.path)} />
        ))}
        {shown.length === 0 && <p>{files.length > 0 ? "None has that in its name." : remark}</p>}
      </div>
    </>
  );
}
