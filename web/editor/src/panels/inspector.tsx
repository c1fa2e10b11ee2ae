import "./inspector.css";
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { asList, asObject } from "../document/json.js";
import type { Editor } from "../editor.js";
import type { Path } from "../scene_document.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { Problems, Section } from "./fields/form.js";
import { TextInput } from "./fields/inputs.js";
import { JsonField } from "./fields/json_field.js";
import { slotAt } from "./fields/slot.js";
import { ColliderForm, ConnectorForm } from "./forms/contact.js";
import { EmitterForm } from "./forms/emitter.js";
import { NodeForm } from "./forms/node.js";
import { ChainForm, DeformerForm, JiggleForm } from "./forms/rigs.js";
import { SoftBodyForm } from "./forms/soft_body.js";
import { WorldForm } from "./forms/world.js";
import { Hint } from "./hints.js";
import { kindOfItem, kindOfNode } from "./kinds.js";
import * as commands from "./scene/commands.js";
import { type ObjectList, titleOf } from "./scene/items.js";
import { objectsOn, recipesFor } from "./scene/make.js";
import { findNode, keyOf, type NodeInfo, selectedNode, selectedPath } from "./scene/nodes.js";

const forms = {
  soft_bodies: SoftBodyForm,
  chains: ChainForm,
  jiggles: JiggleForm,
  deformers: DeformerForm,
  emitters: EmitterForm,
  colliders: ColliderForm,
  connectors: ConnectorForm,
};

function Heading({ editor, node, path }: { editor: Editor; node: NodeInfo | null; path: Path }) {
  const [kind, icon] = node ? kindOfNode(node) : kindOfItem(editor, path);
  const title = node?.title ?? (path.length ? titleOf(editor.document.value.value, path) : "World");
  const isOwn = commands.isSelectionOwn(editor);
  return (
    <header>
      <Icon name={icon} />
      {isOwn ? (
        <TextInput
          label="Name"
          value={title}
          onChange={(name) => commands.renameSelection(editor, name)}
        />
      ) : (
        <h2>{title}</h2>
      )}
      {title !== kind && <small>{kind}</small>}
      {commands.canDuplicate(editor) && (
        <Button
          icon="copy"
          title="Duplicate (Ctrl+D)"
          onClick={() => commands.duplicateSelection(editor)}
        />
      )}
      {isOwn && (
        <Button
          icon="trash"
          title="Delete (Del)"
          onClick={() => commands.deleteSelection(editor)}
        />
      )}
    </header>
  );
}

/** A node and what is made of it, side by side, so that a click in the view leads to both. */
function Tabs({ editor, node, path }: { editor: Editor; node: NodeInfo | null; path: Path }) {
  const scene = editor.document.value.value;
  const item = asObject(editor.document.get(path));
  const holder = node ?? findNode(editor, asList(item.roots)[0] ?? item.node);
  const objects = holder ? objectsOn(scene, holder) : [];
  if (!holder || objects.length === 0) return null;
  const tabs = [
    { kind: kindOfNode(holder), selection: holder.selection, title: holder.title },
    ...objects.map((own) => ({
      kind: kindOfItem(editor, own),
      selection: { kind: "item" as const, path: own },
      title: titleOf(scene, own),
    })),
  ];
  return (
    <nav class="tabs">
      {tabs.map(({ kind: [name, icon], selection, title }) => (
        <Button
          key={keyOf(selection)}
          icon={icon}
          look="quiet"
          title={title}
          isOn={keyOf(selection) === keyOf(editor.selection.value)}
          onClick={() => commands.select(editor, selection)}
        >
          {name}
        </Button>
      ))}
    </nav>
  );
}

function Recipes({ editor, node }: { editor: Editor; node: NodeInfo }) {
  const recipes = recipesFor(editor, node);
  if (recipes.length === 0) return null;
  return (
    <section class="recipes" aria-label="Make it">
      <h3>Make it</h3>
      {recipes.map(({ label, icon, title, run }) => (
        <Button key={label} icon={icon} title={title} onClick={run}>
          {label}
        </Button>
      ))}
    </section>
  );
}

/** A scene may be so odd that a form cannot show it. It can then still be mended as text. */
function Guarded({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary((reason) => reportError(reason));
  if (!error) return <>{children}</>;
  const message = "These settings can be shown only as text, below.";
  return <Problems problems={[{ severity: "warning", message, path: [], line: null }]} />;
}

function Help({ text }: { text: { value: string } }) {
  return <footer>{text.value || "Drag a number to change it, or click it and type."}</footer>;
}

export function Inspector({ editor }: { editor: Editor }) {
  const help = useSignal("");
  const node = selectedNode(editor);
  const chosen = selectedPath(editor);
  const isThere = chosen !== null && editor.document.get(chosen) !== undefined;
  const path = isThere ? chosen : [];
  const ItemForm = forms[path[0] as ObjectList] ?? WorldForm;
  const explain = ({ target }: Event) => {
    const label = (target as Element).closest(".row")?.querySelector<HTMLElement>(".label");
    help.value = label?.dataset.help ?? "";
  };
  return (
    <aside
      class="inspector"
      aria-label="Inspector"
      onPointerOver={explain}
      onPointerLeave={explain}
      onFocusIn={explain}
    >
      <Heading key={keyOf(editor.selection.value)} editor={editor} node={node} path={path} />
      <Tabs editor={editor} node={node} path={path} />
      <div key={`form ${keyOf(editor.selection.value)}`} class="scroller">
        <Guarded>
          <Hint editor={editor} path={chosen && path} />
          {node && <Recipes editor={editor} node={node} />}
          {node ? (
            <NodeForm editor={editor} node={node} />
          ) : (
            <ItemForm editor={editor} path={path} />
          )}
        </Guarded>
        {(isThere || !node) && (
          <Section title="As text">
            {() => <JsonField slot={slotAt(editor, path)} label="As text" />}
          </Section>
        )}
      </div>
      <Help text={help} />
    </aside>
  );
}
