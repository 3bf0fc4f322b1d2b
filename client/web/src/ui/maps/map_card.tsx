import { Copy, Pencil, Trash2 } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Api } from "../../engine/api";
import { Member_Role } from "../../gen/cotile/v1/access_pb";
import type { MapInfo } from "../../gen/cotile/v1/api_pb";
import { contextOf } from "../../render/canvas";
import { Dialog, openDialog } from "../controls/dialog";
import { Menu, MenuItem } from "../controls/menu";
import { freeName, NameDialog } from "../controls/name_dialog";
import { type Account, hasRole } from "../shell/account";
import { mapAddress } from "../shell/address";
import { ago, dimensions } from "../words";

interface Props {
  account: Account;
  map: MapInfo;
  maps: readonly MapInfo[];
  onChanged: () => Promise<void>;
}

export function MapCard(props: Props) {
  const { account, map } = props;
  return (
    <li class="map-card">
      <a href={mapAddress(map.name)}>
        <Thumbnail api={account.api} name={map.name} />
        <div class="map-caption">
          <h2 class="truncate" title={map.name}>
            {map.name}
          </h2>
          <p class="muted truncate">
            {dimensions(map.bounds)} · {ago(map.modifiedMs)}
          </p>
        </div>
      </a>
      {hasRole(account, Member_Role.EDITOR, Member_Role.ADMIN) && <MapMenu {...props} />}
    </li>
  );
}

// The server draws a thumbnail when asked, so only those that scroll into view are asked for.
function Thumbnail({ api, name }: { api: Api; name: string }) {
  const picture = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = picture.current;
    if (!canvas) return;
    const draw = (image: ImageBitmap) => {
      canvas.width = image.width;
      canvas.height = image.height;
      contextOf(canvas).drawImage(image, 0, 0);
    };
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      api.thumbnail(name).then(draw, console.warn);
    });
    observer.observe(canvas);
    return () => observer.disconnect();
  }, [api, name]);
  return (
    <div class="thumbnail">
      <canvas ref={picture} />
    </div>
  );
}

function MapMenu({ account: { api }, map: { name }, maps, onChanged }: Props) {
  const rename = () =>
    openDialog(
      <NameDialog
        title="Rename map"
        action="Rename"
        name={name}
        onName={(newName) => newName === name || api.renameMap(name, newName).then(onChanged)}
      />,
    );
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
      <MenuItem icon={Pencil} label="Rename" onClick={rename} />
      <MenuItem icon={Copy} label="Duplicate" onClick={duplicate} />
      <MenuItem icon={Trash2} label="Delete" onClick={remove} />
    </Menu>
  );
}
