import type { VersionKey } from "@cotile/sdk";
import { MapSession } from "../../engine/session";
import { Dialog } from "../controls/dialog";
import { freeName, NameDialog } from "../controls/name_dialog";
import { toast } from "../controls/toasts";
import { mapAddress } from "../shell/address";
import { requireSaved, submitAndWait } from "../shell/workspace";

interface Props {
  session: MapSession;
  version: VersionKey;
}

/** The current map or one of its versions, at the place that is in view. */
export function versionAddress(session: MapSession, version = ""): string {
  return mapAddress(session.name.value, version) + location.hash;
}

interface NameProps {
  session: MapSession;
  taken: readonly VersionKey[];
  onNamed?: () => unknown;
}

export function NameVersionDialog({ session, taken, onNamed }: NameProps) {
  async function save(name: string) {
    requireSaved(session);
    await session.history.nameVersion(name);
    await onNamed?.();
  }
  return (
    <NameDialog
      title="Name this version"
      action="Save version"
      name={freeName("version", taken)}
      onName={save}
    />
  );
}

export function RestoreDialog({ session, version }: Props) {
  const action = { case: "restore", value: { version: version.name, revision: version.revision } } as const;

  // A version's own connection only reads, so the edit goes over one to the current map.
  async function restoreAndReturn() {
    await MapSession.submitTo(session.api, session.name.value, action);
    location.assign(versionAddress(session));
  }

  const run = session.namedVersion ? restoreAndReturn : () => submitAndWait(session, action);
  return (
    <Dialog title="Restore version?" action={{ label: "Restore", run }}>
      <p>
        The map becomes as it was in <strong>{version.name}</strong>, for everyone. That is one edit of yours,
        and undo takes it back.
      </p>
    </Dialog>
  );
}

export function ForkDialog({ session, version }: Props) {
  async function fork(name: string) {
    await session.history.forkVersion(version, name);
    if (session.unsent.peek() === 0) location.assign(mapAddress(name));
    else toast("notice", `${name} is in the list of maps.`);
  }
  return (
    <NameDialog title="Fork into a new map" action="Fork" name={`${session.name.value}-fork`} onName={fork} />
  );
}

export function DeleteVersionDialog({ session, version, onDeleted }: Props & { onDeleted: () => unknown }) {
  const run = () => session.history.deleteVersion(version).then(onDeleted);
  return (
    <Dialog title="Delete version?" action={{ label: "Delete", danger: true, run }}>
      <p>
        <strong>{version.name}</strong> goes for good. The map and its history stay as they are.
      </p>
    </Dialog>
  );
}
