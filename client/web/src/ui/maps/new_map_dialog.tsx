import { useSignal } from "@preact/signals";
import { Dialog } from "../controls/dialog";
import { NumberField, SelectField, TextField } from "../controls/fields";
import { api } from "../shell/account";
import { mapAddress } from "../shell/address";

const fills = [
  ["water", "Water"],
  ["sand", "Sand"],
  ["grass", "Grass"],
  ["dirt", "Dirt"],
  ["stone", "Stone"],
  ["", "Nothing"],
] as const;

export function NewMapDialog(props: { name: string }) {
  const name = useSignal(props.name);
  const width = useSignal(64);
  const height = useSignal(64);
  const tile = useSignal(32);
  const fill = useSignal("water");

  async function create() {
    const map = await api.createMap({
      name: name.value.trim(),
      size: { width: width.value, height: height.value },
      tile: { width: tile.value, height: tile.value },
      fill: fill.value,
    });
    location.assign(mapAddress(map.name));
  }

  return (
    <Dialog title="New map" action={{ label: "Create", run: create }}>
      <TextField label="Name" value={name} />
      <div class="columns">
        <NumberField label="Width in cells" value={width} min={1} />
        <NumberField label="Height in cells" value={height} min={1} />
      </div>
      <div class="columns">
        <NumberField label="Tile size in pixels" value={tile} min={1} />
        <SelectField label="Fill with" value={fill} options={fills} />
      </div>
    </Dialog>
  );
}
