import { isProject } from "@cotile/sdk";
import { centreOf } from "@cotile/sdk/geometry";
import type { MapObject } from "@cotile/sdk/messages";
import { commands } from "../../editor/commands";
import { keyLabel } from "../../editor/keys";
import { pickArt } from "../art/opening";
import { openDialog } from "../controls/dialog";
import { Palette, type PaletteEntry } from "../controls/palette";
import { openExport } from "../exchange/export_dialog";
import { NameVersionDialog } from "../history/version_dialogs";
import { ResizeDialog } from "../panels/map_panel";
import { listAddress } from "../shell/address";
import type { Tab } from "../shell/layout";
import { leaveFor } from "../shell/leaving";
import { useLoaded } from "../shell/loading";
import { actionEntries, sharedEntries } from "../shell/palette_entries";
import type { Workspace } from "../shell/workspace";
import { share } from "./sharing";

const objectsMax = 30;
/** These need to know which arrow was pressed, or are the palette itself. */
const unlisted = ["nudge", "stride", "pan", "palette"];

/** The command palette of an open map. */
export function MapPalette(workspace: Workspace) {
  const { session } = workspace;
  const { value: maps = [] } = useLoaded(() => session.api.projectsAndMaps());
  const member = session.member.value;
  const entries = [
    ...pageEntries(workspace),
    ...commandEntries(workspace),
    ...(member ? sharedEntries(member, maps) : []),
    ...choiceEntries(workspace),
  ];
  const search = async (text: string) => {
    const { objects } = await session.api.findObjects(session.name.value, text, objectsMax);
    return objects.map((object) => objectEntry(workspace, object));
  };
  return <Palette entries={entries} search={session.namedVersion ? undefined : search} />;
}

function commandEntries({ editor, layout }: Workspace): PaletteEntry[] {
  const offered = commands.filter(({ id }) =>
    layout.libraryShown.value ? ["undo", "redo"].includes(id) : !unlisted.includes(id),
  );
  return offered
    .filter(({ enabled }) => enabled(editor))
    .map(({ label, group, keys: [key = ""], run }) => ({
      label,
      kind: group,
      keys: keyLabel(key),
      run: () => run(editor),
    }));
}

function pageEntries(workspace: Workspace): PaletteEntry[] {
  const { session, editor, layout } = workspace;
  const { libraryShown, panelsShown } = layout;
  const isMap = !isProject(session.name.value);
  const editsMap = isMap && editor.canEdit.value;
  const editsArt = editor.canEditLibrary.value;
  const tabs: Tab[] = [
    ...layout.tabs.slice(1),
    ...(editor.comments.isOffered ? (["Comments", "Changes"] as const) : []),
  ];
  return [
    ...tabs.map((tab) => ({ label: tab, kind: "Panel", run: () => layout.show(tab) })),
    ...actionEntries({
      Share: () => share(workspace),
      Export: isMap && (() => openExport(session)),
      [libraryShown.value ? "Back to the map" : "Library"]:
        isMap && (() => (libraryShown.value = !libraryShown.value)),
      [panelsShown.value ? "Hide panels" : "Show panels"]: () => (panelsShown.value = !panelsShown.value),
      "Add layer": editsMap && editor.host.showNewLayer,
      "Resize map": editsMap && (() => openDialog(<ResizeDialog session={session} />)),
      "Map properties": editsMap && (() => (editor.subject.value = { kind: "map" })),
      "Name this version": editsMap && (() => openDialog(<NameVersionDialog session={session} taken={[]} />)),
      "Add terrain": editsArt && (() => pickArt(workspace, "terrain")),
      "Add sprite": editsArt && (() => pickArt(workspace, "sprite")),
      "Add tileset": editsArt && (() => pickArt(workspace, "tileset")),
      "All maps": () => leaveFor(listAddress),
    }),
  ];
}

function choiceEntries({ session, editor, layout }: Workspace): PaletteEntry[] {
  const outline = session.outline.value;
  if (!outline || !editor.canEdit.value || layout.libraryShown.value) return [];
  const entriesOf = (
    kind: string,
    list: readonly { id: number; name: string }[],
    choose: (id: number) => void,
  ) => list.map(({ id, name }) => ({ label: name, kind, run: () => choose(id) }));
  return [
    ...entriesOf("Layer", outline.layers, (id) => editor.chooseLayer(id)),
    ...entriesOf("Terrain", outline.terrains, (id) => editor.chooseTerrain(id)),
    ...entriesOf("Sprite", outline.sprites, (id) => editor.chooseSprite(id)),
    ...entriesOf("Tileset", outline.tilesets, (id) => editor.chooseTileset(id)),
  ];
}

function objectEntry({ session, camera, editor, layout }: Workspace, object: MapObject): PaletteEntry {
  const sprite = session.outline.value?.sprites.find(({ id }) => id === object.sprite)?.name;
  const spot = session.map.spotOf(centreOf(session.map.extentOf(object)));
  const run = () => {
    layout.libraryShown.value = false;
    editor.presence.follow(undefined);
    camera.setZoom(Math.max(camera.zoom.value, 1));
    camera.centreOnSpot(spot);
    editor.selectObject(object);
  };
  const label = [...new Set([object.name, object.className, sprite])].filter(Boolean).join(" · ");
  return { label, kind: `Object at ${Math.floor(spot.x)}, ${Math.floor(spot.y)}`, run };
}
