import { projectOf } from "@cotile/sdk";
import type { LibraryUses } from "@cotile/sdk/messages";
import { Boxes, List, Pencil, Plus } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { command } from "../../editor/commands";
import { attachKeyboard } from "../../editor/keyboard";
import { opaqueColour } from "../../render/colours";
import { pickArt } from "../art/opening";
import { Button } from "../controls/buttons";
import { openDialog } from "../controls/dialog";
import { Menu, MenuItem } from "../controls/menu";
import { openRename } from "../controls/name_dialog";
import { Swatch } from "../controls/picture";
import { mapAddress } from "../shell/address";
import { PageLink } from "../shell/leaving";
import { useLoaded } from "../shell/loading";
import { type PanelProps, submitAndWait } from "../shell/workspace";
import { counted } from "../words";
import {
  dropAttributes,
  type Entry,
  type EntryKind,
  hasProperties,
  isArt,
  isArtKind,
  kindOf,
  renameAction,
} from "./entries";
import { EntryMenuItems } from "./entry_menu";
import { NewTypeDialog } from "./new_type_dialog";
import { PrefabSwatch } from "./prefabs";

const sections = [
  { kind: "tileset", title: "Tilesets", add: "Add tileset" },
  { kind: "terrain", title: "Terrains", add: "Add terrain" },
  { kind: "sprite", title: "Sprites", add: "Add sprite" },
  { kind: "prefab", title: "Prefabs", add: "" },
  { kind: "type", title: "Classes and enums", add: "Add class or enum" },
] as const;

const swatchPixels = 192;

/** The art and types of a project, or of a map on its own. It takes the place of the map. */
export function LibraryView(props: PanelProps) {
  const { session, editor, outline } = props;
  const name = session.name.value;
  // Uses are listed by name, so they are asked for again when the names change.
  const names = JSON.stringify(sections.map(({ kind }) => outline[`${kind}s`].map((entry) => entry.name)));
  const { value: uses } = useLoaded(() => session.api.uses(projectOf(name) || name), names);
  const add = (kind: EntryKind) =>
    isArtKind(kind) ? pickArt(props, kind) : openDialog(<NewTypeDialog {...props} />);

  useEffect(() => {
    const listening = new AbortController();
    attachKeyboard(editor, listening.signal, [command("undo"), command("redo"), command("palette")]);
    return () => listening.abort();
  }, [editor]);

  return (
    <main class="library" aria-label="Library">
      <p class="muted">
        {projectOf(name) && "All of the project's maps share these. "}
        {editor.canEditLibrary.value &&
          "Drop a PNG on an entry to replace its art, or beside the entries to add one."}
      </p>
      {sections.map(({ kind, title, add: label }) => (
        <section key={kind} aria-label={title} {...(isArtKind(kind) && dropAttributes(kind))}>
          <header class="cluster">
            <h2 class="spacer">{title}</h2>
            {label && editor.canEditLibrary.value && (
              <Button icon={Plus} label={label} onClick={() => add(kind)} />
            )}
          </header>
          {kind === "prefab" && outline.prefabs.length === 0 && (
            <p class="muted">To add one, select a piece of a map and choose “Save as a prefab”.</p>
          )}
          <ul class="entry-grid">
            {outline[`${kind}s`].map((entry) => (
              <EntryCard key={entry.id} {...props} entry={entry} uses={uses} />
            ))}
          </ul>
        </section>
      ))}
    </main>
  );
}

function EntryCard({ uses, ...props }: PanelProps & { entry: Entry; uses: LibraryUses | undefined }) {
  const { session, editor, entry } = props;
  const kind = kindOf(entry);
  const canEdit = editor.canEditLibrary.value;
  const subject = editor.subject.value;
  const inspect = () => {
    if (hasProperties(kind)) editor.subject.value = { kind, id: entry.id };
  };
  const rename = (name: string) => submitAndWait(session, renameAction(entry, name));
  return (
    <li class="entry-card" aria-label={entry.name} {...(isArtKind(kind) && dropAttributes(kind, entry.id))}>
      <button
        type="button"
        aria-pressed={subject?.kind === kind && subject.id === entry.id}
        onClick={inspect}
      >
        <Face {...props} />
        <span class="truncate">{entry.name}</span>
      </button>
      <div class="cluster">
        {kind === "prefab" ? (
          <span />
        ) : (
          uses && <Users names={new Map(Object.entries(uses[`${kind}s`])).get(entry.name)?.names ?? []} />
        )}
        {canEdit && (
          <Menu label={`Actions for ${entry.name}`}>
            {kind !== "type" && (
              <MenuItem icon={Pencil} label="Rename" onClick={() => openRename(kind, entry.name, rename)} />
            )}
            <EntryMenuItems {...props} />
          </Menu>
        )}
      </div>
    </li>
  );
}

function Face({ session, entry }: PanelProps & { entry: Entry }) {
  if (isArt(entry)) return <Swatch session={session} art={entry} side={swatchPixels} class="face" />;
  if (entry.$typeName === "cotile.v1.Prefab")
    return <PrefabSwatch session={session} prefab={entry} side={swatchPixels} class="face" />;
  return (
    <span class="face" style={{ color: entry.color && opaqueColour(entry.color) }}>
      {entry.isClass ? <Boxes /> : <List />}
    </span>
  );
}

function Users({ names }: { names: readonly string[] }) {
  if (names.length === 0) return <span class="muted">Unused</span>;
  const label = `In ${counted(names.length, "map")}`;
  return (
    <Menu label={label} face={<span>{label}</span>}>
      {names.map((name) => (
        <PageLink key={name} role="menuitem" class="menu-item cluster" href={mapAddress(name)}>
          <span class="truncate">{name}</span>
        </PageLink>
      ))}
    </Menu>
  );
}
