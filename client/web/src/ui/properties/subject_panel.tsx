import { reference } from "@cotile/sdk";
import type { ChangeData } from "@cotile/sdk/messages";
import { X } from "lucide-preact";
import type { VNode } from "preact";

import { type Data, noData } from "../../editing/properties";
import type { Subject } from "../../editor/editor";
import { IconButton } from "../controls/buttons";
import { TilePalette } from "../panels/palette/tile_palette";
import { Panel } from "../panels/panel";
import type { PanelProps } from "../shell/workspace";
import { DataEditor } from "./data_editor";
import { LayerForm } from "./layer_form";
import { TileForm } from "./tile_form";
import { TypeForm } from "./type_form";

/** Without a map on the screen, there is no other palette to choose a tile from. */
type Props = PanelProps & { withPalette?: boolean };

/** The properties of the map, a layer or an entry of the library. Each change is made at once. */
export function SubjectPanel(props: Props) {
  const { editor } = props;
  const subject = editor.subject.value;

  const shown = subject && formOf(props, subject);
  if (!shown) return null;
  const close = () => (editor.subject.value = undefined);
  const actions = (
    <>
      <span class="badge truncate">{shown.name}</span>
      <IconButton icon={X} label="Close properties" onClick={close} />
    </>
  );
  return (
    <Panel title="Properties" actions={actions} reveal={subject}>
      <div key={`${subject.kind} ${subject.id}`} class="panel-form stack">
        {shown.form}
      </div>
    </Panel>
  );
}

/** Nothing if the subject has been removed. */
function formOf(props: Props, { kind, id }: Subject): { name: string; form: VNode } | undefined {
  const { session, editor, outline } = props;
  const withId = <Entry extends { id: number }>(entries: Entry[]) => entries.find((entry) => entry.id === id);

  function dataEditor(data: Data = noData) {
    const isMapsOwn = kind === "map" || kind === "layer";
    const target = {
      case: kind === "map" ? undefined : kind,
      value: reference({ id: id ?? 0 }),
    } as ChangeData["target"];
    return (
      <DataEditor
        editor={editor}
        owners={[data]}
        picksObjects={isMapsOwn}
        onChange={(changeOf) =>
          session.submit({ action: { case: "changeData", value: { target, change: changeOf(data) } } })
        }
      />
    );
  }

  switch (kind) {
    case "map":
      return { name: "The map", form: dataEditor(outline.data) };
    case "terrain": {
      const terrain = withId(outline.terrains);
      return terrain && { name: terrain.name, form: dataEditor(terrain.data) };
    }
    case "type": {
      const type = withId(outline.types);
      return type && { name: type.name, form: <TypeForm {...props} type={type} /> };
    }
    case "layer": {
      const layer = withId(outline.layers);
      if (!layer) return undefined;
      const form = (
        <>
          <LayerForm {...props} layer={layer} />
          {dataEditor(layer.data)}
        </>
      );
      return { name: layer.name, form };
    }
    case "tileset": {
      const tileset = withId(outline.tilesets);
      if (!tileset) return undefined;
      const form = (
        <>
          {props.withPalette && <TilePalette session={session} editor={editor} tileset={tileset} />}
          <TileForm {...props} tileset={tileset} />
          <section class="stack subform" aria-label="Whole tileset">
            <h3>The whole tileset</h3>
            {dataEditor(tileset.data)}
          </section>
        </>
      );
      return { name: tileset.name, form };
    }
  }
}
