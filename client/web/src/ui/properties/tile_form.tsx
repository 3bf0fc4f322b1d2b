import type { MessageInitShape } from "@bufbuild/protobuf";
import { reference } from "@cotile/sdk";
import type { ChangeTileSchema, Tileset, Tileset_Frame } from "@cotile/sdk/messages";
import { ImageUp, Plus, X } from "lucide-preact";
import { collectionWith } from "../../editing/collections";
import type { Fields } from "../../editing/edits";
import { noData } from "../../editing/properties";
import { pickAndUpload } from "../art/png_file";
import { Button, IconButton } from "../controls/buttons";
import { LiveInput } from "../controls/live_input";
import type { PanelProps } from "../shell/workspace";
import { CollisionEditor } from "./collision_editor";
import { DataEditor } from "./data_editor";

type Frame = Pick<Tileset_Frame, "index" | "durationMs">;

const newFrameMs = 200;

/** The collision shapes, animation and data of the tile in hand, if it belongs to this tileset. */
export function TileForm({ session, editor, tileset }: PanelProps & { tileset: Tileset }) {
  const tile = editor.choices.tile.value;
  const index = tile - tileset.first;
  const picture = index >= 0 && index < tileset.count && session.map.tilePicture(tile);
  if (!picture) return <p class="muted">Choose one of its tiles to edit that.</p>;

  const info = tileset.tiles.find((other) => other.index === index);
  const data = info?.data ?? noData;
  const change = (fields: Fields<MessageInitShape<typeof ChangeTileSchema>>) =>
    session.submit({ action: { case: "changeTile", value: { ...fields, tile } } });
  const replaceImage = () =>
    pickAndUpload(session.api, (image) => {
      const art = { case: "source", value: collectionWith(session, tileset.id, [{ index, image }]) } as const;
      session.submit({ action: { case: "changeTileset", value: { tileset: reference(tileset), art } } });
    });
  return (
    <section class="stack subform" aria-label="Tile">
      <h3>Tile {index}</h3>
      {!tileset.image && <Button icon={ImageUp} label="Replace its image" onClick={replaceImage} />}
      <CollisionEditor
        key={tile}
        session={session}
        picture={picture}
        shapes={info?.collision}
        onChange={(shapes) => change({ collision: { shapes } })}
      />
      <Animation
        first={index}
        frames={info?.animation ?? []}
        onChange={(frames) => change({ animation: { frames } })}
      />
      <DataEditor editor={editor} owners={[data]} onChange={(changeOf) => change({ data: changeOf(data) })} />
    </section>
  );
}

interface AnimationProps {
  first: number;
  frames: readonly Frame[];
  onChange: (frames: Frame[]) => void;
}

function Animation({ first, frames, onChange }: AnimationProps) {
  const last = frames.at(-1);
  const next = { index: last ? last.index + 1 : first, durationMs: last?.durationMs ?? newFrameMs };
  const input = (frame: Frame, field: keyof Frame, label: string) => {
    const commit = (text: string) => {
      const changed = { ...frame, [field]: Math.max(0, Math.round(Number(text))) };
      onChange(frames.map((other) => (other === frame ? changed : other)));
    };
    return <LiveInput label={label} value={frame[field]} onCommit={commit} />;
  };
  return (
    <>
      <div class="cluster">
        <h3 class="muted spacer">Animation{last && ": tile and milliseconds"}</h3>
        <IconButton icon={Plus} label="Add frame" onClick={() => onChange([...frames, next])} />
      </div>
      {frames.map((frame, position) => (
        <div key={position} class="property">
          {input(frame, "index", `Tile of frame ${position + 1}`)}
          {input(frame, "durationMs", `Milliseconds of frame ${position + 1}`)}
          <IconButton
            icon={X}
            label={`Remove frame ${position + 1}`}
            onClick={() => onChange(frames.filter((other) => other !== frame))}
          />
        </div>
      ))}
    </>
  );
}
