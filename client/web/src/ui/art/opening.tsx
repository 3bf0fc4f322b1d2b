// From the user's files to the dialog that makes art of them.

import type { Tileset } from "@cotile/sdk/messages";
import type { VNode } from "preact";
import type { ArtEntry } from "../../render/swatches";
import { openWhenReady } from "../controls/dialog";
import { type Files, hasExtension, pickFiles } from "../exchange/files";
import { zipOf } from "../exchange/upload";
import { type ArtKind, kindOf } from "../library/entries";
import type { Workspace } from "../shell/workspace";
import { readPng } from "./png_file";
import { SheetDialog } from "./sheet_dialog";
import { SpriteDialog } from "./sprite_dialog";
import { CollectionDialog, GridDialog, TilesetFileDialog } from "./tileset_dialogs";

/** A new entry of this kind, or the entry that gets new art. */
export type ArtTarget = ArtKind | ArtEntry;

const tilesetExtensions = [".tsx", ".tsj"];

export function holdsTileset(files: Files): boolean {
  return [...files.keys()].some((path) => hasExtension(path, tilesetExtensions));
}

export function pickArt(workspace: Workspace, target: ArtTarget) {
  const isTileset = (typeof target === "string" ? target : kindOf(target)) === "tileset";
  pickFiles(isTileset ? "files" : "png", (files) => openArt(workspace, files, target));
}

/** If the files will not do, a toast says why. */
export function openArt(workspace: Workspace, files: Files, target: ArtTarget) {
  return openWhenReady(() => dialogFor(workspace, files, target));
}

async function dialogFor(workspace: Workspace, files: Files, target: ArtTarget): Promise<VNode> {
  const entry = typeof target === "string" ? undefined : target;
  if (target === "tileset" || entry?.$typeName === "cotile.v1.Tileset")
    return tilesetDialogFor(workspace, files, entry as Tileset | undefined);

  const [file] = files.values();
  if (!file || files.size > 1) throw new Error("A terrain or a sprite has one image. Drop one at a time.");
  const png = await readPng(file, workspace.session.limits.value.imagePixels);
  if (entry?.$typeName === "cotile.v1.Sprite")
    return <SpriteDialog {...workspace} png={png} replacing={entry} />;
  if (target === "sprite") return <SpriteDialog {...workspace} png={png} />;
  return <SheetDialog {...workspace} png={png} replacing={entry} />;
}

async function tilesetDialogFor(workspace: Workspace, files: Files, replacing?: Tileset): Promise<VNode> {
  const { api, limits } = workspace.session;
  const [definition, another] = [...files.keys()].filter((path) => hasExtension(path, tilesetExtensions));
  if (another) throw new Error(`Both “${definition}” and “${another}” are tilesets. Add one at a time.`);
  if (definition) {
    const source = await api.readTileset(definition, await zipOf(files, limits.value.uploadBytes));
    return <TilesetFileDialog {...workspace} source={source} replacing={replacing} />;
  }

  const inOrder = [...files.values()].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const pngs = await Promise.all(inOrder.map((file) => readPng(file, limits.value.imagePixels)));
  const [png] = pngs;
  if (png && pngs.length === 1 && !replacing?.pictures.length)
    return <GridDialog {...workspace} png={png} replacing={replacing} />;
  if (replacing?.image) throw new Error(`The tileset “${replacing.name}” has one image. Drop one at a time.`);
  return <CollectionDialog {...workspace} pngs={pngs} extending={replacing} />;
}
