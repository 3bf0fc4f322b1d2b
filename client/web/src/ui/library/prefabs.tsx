import { create, fromBinary } from "@bufbuild/protobuf";
import { type AddPrefab, FragmentSchema, type Prefab, RectSchema } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { useCallback } from "preact/hooks";
import { contentsOfObjects, fragmentOf } from "../../editing/fragments";
import type { MapSession } from "../../engine/session";
import { Art } from "../../render/art";
import { drawFragment } from "../../render/swatches";
import { Dialog } from "../controls/dialog";
import { Checkbox, TextField } from "../controls/fields";
import { freeName } from "../controls/name_dialog";
import { Picture } from "../controls/picture";
import { type PanelProps, submitAndWait } from "../shell/workspace";

interface SwatchProps {
  session: MapSession;
  prefab: Prefab;
  side: number;
  class?: string;
}

export function PrefabSwatch({ session, prefab, side, ...rest }: SwatchProps) {
  const draw = useCallback(
    (canvas: HTMLCanvasElement) => drawFragment(canvas, session, fromBinary(FragmentSchema, prefab.fragment)),
    [session, prefab, Art.of(session).version.value],
  );
  return <Picture size={{ width: side, height: side }} draw={draw} {...rest} />;
}

export function SavePrefabDialog({ session, editor: { selection }, outline }: PanelProps) {
  const name = useSignal(freeName(selection.objects.value[0]?.name || "prefab", outline.prefabs));
  const withHidden = useSignal(true);
  const cells = selection.area.value;

  async function sourceOfSelection(): Promise<AddPrefab["source"]> {
    if (!cells)
      return {
        case: "fragment",
        value: fragmentOf(session, contentsOfObjects(session, selection.objects.value)),
      };
    if (withHidden.value) return { case: "cells", value: create(RectSchema, cells) };
    const value = await session.whenLoaded(cells, () =>
      fragmentOf(session, { cells, ...session.map.copyArea(cells) }),
    );
    return { case: "fragment", value };
  }

  const run = async () =>
    submitAndWait(session, {
      case: "addPrefab",
      value: { name: name.value.trim(), source: await sourceOfSelection() },
    });
  const disabled = selection.isEmpty.value;

  return (
    <Dialog title="Save as a prefab" action={{ label: "Save", disabled, run }}>
      <p class="muted">A prefab is a stamp in the library, with terrain, tiles and objects.</p>
      <TextField label="Name" value={name} />
      {cells && (
        <Checkbox
          label="Include hidden layers"
          checked={withHidden.value}
          onChange={(to) => (withHidden.value = to)}
        />
      )}
    </Dialog>
  );
}
