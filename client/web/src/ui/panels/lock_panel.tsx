import { mayLift, reference } from "@cotile/sdk";
import { centreOf } from "@cotile/sdk/geometry";
import type { Layer, Lock, Outline } from "@cotile/sdk/messages";
import { Lock as LockIcon } from "lucide-preact";
import { colourOf } from "../../render/member_colour";
import { lockedLayerName } from "../../render/overlays/locks";
import { MenuItem } from "../controls/menu";
import type { PanelProps } from "../shell/workspace";
import { dimensions } from "../words";
import { Panel } from "./panel";

export function LockPanel(props: PanelProps) {
  const { locks } = props.outline;
  if (locks.length === 0) return null;
  return (
    <Panel title="Locks">
      <ul>
        {locks.map((lock) => (
          <LockRow key={lock.id} {...props} lock={lock} />
        ))}
      </ul>
    </Panel>
  );
}

function LockRow({ session, camera, editor, outline, lock }: PanelProps & { lock: Lock }) {
  const { cells, note } = lock;
  const member = session.member.value;
  const layer = lockedLayerName(outline, lock);
  const area = cells && `${dimensions(cells)} at ${cells.x}, ${cells.y}`;
  const what = area ? [area, layer].filter(Boolean).join(" on ") : `Layer ${layer ?? "that was removed"}`;
  const lift = () => session.submit({ action: { case: "unlock", value: { lock: lock.id } } });

  function jump() {
    editor.presence.follow(undefined);
    if (cells) camera.centreOnSpot(centreOf(cells));
    else camera.fit();
  }

  return (
    <li class="row lock">
      <button type="button" class="entry-face" title={note || "Jump there"} onClick={jump}>
        <span class="entry-title truncate">{what}</span>
        <span class="cluster muted">
          <span class="dot" style={{ background: colourOf({ id: lock.owner }) }} />
          <span class="truncate">
            <bdi>{lock.ownerName}</bdi>
            {note && ` · ${note}`}
          </span>
        </span>
      </button>
      {editor.canEdit.value && mayLift(member, lock) && (
        <button type="button" class="button" aria-label={`Lift: ${what}`} onClick={lift}>
          Lift
        </button>
      )}
    </li>
  );
}

export function isLockedWhole({ locks }: Outline, { id }: Layer): boolean {
  return locks.some(({ layer, cells }) => layer === id && !cells);
}

export function LockLayerItem({ session, outline, layer }: PanelProps & { layer: Layer }) {
  const lock = () => session.submit({ action: { case: "lock", value: { layer: reference(layer) } } });
  return <MenuItem icon={LockIcon} label="Lock" disabled={isLockedWhole(outline, layer)} onClick={lock} />;
}
