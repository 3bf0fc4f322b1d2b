import { isProject, may, projectOf } from "@cotile/sdk";
import { type MapInfo, type Member, Member_Right } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { Copy, FolderInput, Pencil, Trash2, UserPlus } from "lucide-preact";
import { useCallback } from "preact/hooks";
import { Dialog, openDialog } from "../controls/dialog";
import { TextField } from "../controls/fields";
import { Menu, MenuItem } from "../controls/menu";
import { freeName, NameDialog, openRename } from "../controls/name_dialog";
import { Time } from "../history/time";
import { PeopleDialog } from "../people/people_dialog";
import { api } from "../shell/account";
import { mapAddress } from "../shell/address";
import { dimensions } from "../words";
import { ProjectField } from "./project_field";
import { Thumbnail } from "./thumbnail";

interface Props {
  member: Member;
  map: MapInfo;
  maps: readonly MapInfo[];
  onChanged: () => Promise<void>;
}

export function MapCard(props: Props) {
  const { member, map } = props;
  const loadThumbnail = useCallback(() => api.thumbnail(map.name), [map.name, map.revision]);
  return (
    <li class="map-card">
      <a href={mapAddress(map.name)}>
        <Thumbnail load={loadThumbnail} />
        <div class="map-caption">
          <h2 class="truncate" title={map.name}>
            {map.name.slice(map.name.lastIndexOf("/") + 1)}
          </h2>
          <p class="muted truncate">
            {dimensions(map.bounds)} · <Time ms={map.modifiedMs} />
          </p>
        </div>
      </a>
      {may(member, Member_Right.RENAME_MAPS) && <MapMenu {...props} />}
    </li>
  );
}

/** For a map or a project. */
export function MapMenu(props: Props) {
  const { member, map, maps, onChanged } = props;
  const { name } = map;
  const noun = isProject(name) ? "project" : "map";
  const invite = () => openDialog(<PeopleDialog admin={member} map={name} />);
  const [stem, ending] = isProject(name) ? [name.slice(0, -1), "/"] : [name, ""];
  const rename = () =>
    openRename(noun, stem, (newName) => api.renameMap(map, newName + ending).then(onChanged));
  const move = () => openDialog(<MoveDialog {...props} />);
  const duplicate = () =>
    openDialog(
      <NameDialog
        title="Duplicate map"
        action="Duplicate"
        name={freeName(`${name}-copy`, maps)}
        onName={(newName) => api.duplicateMap(map, newName).then(onChanged)}
      />,
    );
  const remove = () =>
    openDialog(
      <Dialog
        title={`Delete ${noun}?`}
        action={{ label: "Move to trash", danger: true, run: () => api.deleteMap(map).then(onChanged) }}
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
      {noun === "map" && maps.some((other) => isProject(other.name)) && (
        <MenuItem icon={FolderInput} label="Move to a project" onClick={move} />
      )}
      {noun === "map" && <MenuItem icon={Copy} label="Duplicate" onClick={duplicate} />}
      <MenuItem icon={Trash2} label="Delete" onClick={remove} />
    </Menu>
  );
}

function MoveDialog({ map, maps, onChanged }: Props) {
  const project = useSignal(projectOf(map.name));
  const name = useSignal(map.name.slice(projectOf(map.name).length));
  const run = () => api.renameMap(map, project.value + name.value.trim()).then(onChanged);
  return (
    <Dialog title={`Move ${map.name}`} action={{ label: "Move", run }}>
      <ProjectField maps={maps} project={project} />
      <TextField label="Name" value={name} />
      <p class="muted">Art that the project already has is reused, and the rest is added to its library.</p>
    </Dialog>
  );
}
