import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { FileList } from "./file_list.js";
import { groups, openExample } from "./gallery.js";
import { browse } from "./incoming.js";
import { receive } from "./receive.js";
import type { Session } from "./session.js";

async function openFromComputer(session: Session) {
  const files = await browse(["scene", "model", "effect", "companion", "image"]);
  if (files.length > 0) await receive(session, files);
}

function Gallery({ session }: { session: Session }) {
  return groups.map(({ heading, examples }) => (
    <section key={heading} aria-label={heading}>
      <h3>{heading}</h3>
      <div class="cards">
        {examples.map(({ name, title }) => (
          <button
            key={name}
            class="example"
            type="button"
            onClick={() => session.attempt(() => openExample(session, name))}
          >
            <img src={`gallery/${name}.webp`} alt="" />
            <span>{title}</span>
          </button>
        ))}
      </div>
    </section>
  ));
}

/** Not modal, so that messages show above it. */
export function StartScreen({ session }: { session: Session }) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.focus(), []);
  const close = () => {
    session.showsStart.value = !session.hasScene.value;
  };
  return (
    <dialog
      ref={element}
      open
      class="start"
      aria-label="Start"
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <aside>
        <h2>
          <Icon name="jiggle" />
          Supple
        </h2>
        <button
          type="button"
          class="drop-zone"
          onClick={() => session.attempt(() => openFromComputer(session))}
        >
          <Icon name="model" />
          <strong>Drop a model, or browse</strong>
          <span>glTF, VRM, FBX, OBJ and more, with any textures. Scenes and effects too.</span>
        </button>
        <Button icon="add" onClick={() => session.attempt(() => session.openEmpty())}>
          Empty scene
        </Button>
        <h3>In this folder</h3>
        <code title={session.folder.value}>{session.folder}</code>
        <FileList
          kinds={["scene", "model", "effect"]}
          empty="No scenes or models yet. What you save goes here."
          onChoose={(path) => session.attempt(() => session.open(path))}
        />
      </aside>
      <div class="gallery">
        <header>
          <h2>Start from an example</h2>
          {session.hasScene.value && (
            <Button icon="close" onClick={close}>
              Back to the scene
            </Button>
          )}
        </header>
        <Gallery session={session} />
      </div>
    </dialog>
  );
}
