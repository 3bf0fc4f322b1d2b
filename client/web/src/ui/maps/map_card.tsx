import { may } from "@cotile/sdk";
import { type MapInfo, type Member, Member_Right } from "@cotile/sdk/messages";
import { Copy, Pencil, Trash2, UserPlus } from "lucide-preact";
import { useCallback } from "preact/hooks";
import { Dialog, openDialog } from "../controls/dialog";
import { Menu, MenuItem } from "../controls/menu";
import { freeName, NameDialog, openRename } from "../controls/name_dialog";
import { PeopleDialog } from "../people/people_dialog";
import { api } from "../shell/account";
import { mapAddress } from "../shell/address";
import { ago, dimensions } from "../words";
import { Thumbnail } from "./thumbnail";

interface Props {
  member: Member;
  map: MapInfo;
  maps: readonly MapInfo[];
  onChanged: () => Promise<void>;
}

export function MapCard(props: Props) {
  const { member, map } = props;
  const loadThumbnail = useCallback(() => api.thumbnail(map.name), [map.name]);
  return (
    <li class="map-card">
      <a href={mapAddress(map.name)}>
        <Thumbnail load={loadThumbnail} />
        <div class="map-caption">
          <h2 class="truncate" title={map.name}>
            {map.name}
          </h2>
          <p class="muted truncate">
            {dimensions(map.bounds)} · {ago(map.modifiedMs)}
          </p>
        </div>
      </a>
      {may(member, Member_Right.RENAME_MAPS) && <MapMenu {...props} />}
    </li>
  );
}

function MapMenu({ member, map: { name }, maps, onChanged }: Props) {
  const invite = () => openDialog(<PeopleDialog admin={member} map={name} />);
  const rename = () => openRename("map", name, (newName) => api.renameMap(name, newName).then(onChanged));
  const duplicate = () =>
    openDialog(
      <NameDialog
        title="Duplicate map"
        action="Duplicate"
        name={freeName(`${name}-copy`, maps)}
        onName={(newName) => api.duplicateMap(name, newName).then(onChanged)}
      />,
    );
  const remove = () =>
    openDialog(
      <Dialog
        title="Delete map?"
        action={{ label: "Move to trash", danger: true, run: () => api.deleteMap(name).then(onChanged) }}
      >
        <p>
          <strong>{name}</strong> closes for everyone who has it open. An admin can restore it from the trash.
        </p>
      </Dialog>,
    );
  return (
    <Menu label={`Actions for ${name}`}>
      {may(member, Member_Right.MANAGE_MEMBERS) && (
        <MenuItem icon={UserPlus} label="Invite people" onClick={invite} />
      )}
      <MenuItem icon={Pencil} label="Rename" onClick={rename} />
      <MenuItem icon={Copy} label="Duplicate" onClick={duplicate} />
      <MenuItem icon={Trash2} label="Delete" onClick={remove} />
    </Menu>
  );
}
