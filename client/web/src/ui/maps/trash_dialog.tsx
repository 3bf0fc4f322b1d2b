import { isProject } from "@cotile/sdk";
import type { Trash_Entry } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { useAttempt } from "../controls/attempt";
import { Button } from "../controls/buttons";
import { Dialog, openDialog } from "../controls/dialog";
import { freeName } from "../controls/name_dialog";
import { Problem } from "../controls/problem";
import { api } from "../shell/account";
import { useLoaded } from "../shell/loading";
import { ago, dimensions } from "../words";

export function TrashDialog({ onRestored }: { onRestored: () => Promise<void> }) {
  const { value: entries, error, reload } = useLoaded(() => api.trash());
  const { attempt, problem } = useAttempt(reload);
  const restored = useSignal("");

  async function restore({ id, map }: Trash_Entry) {
    // Another map may have taken the name meanwhile.
    const { name } = await api.restoreMap(id, freeName(map?.name ?? "", await api.projectsAndMaps()));
    await onRestored();
    restored.value = `Restored as ${name}.`;
  }

  function askToPurge(entry: Trash_Entry) {
    const run = async () => {
      await api.purgeMap(entry.id);
      openDialog(<TrashDialog onRestored={onRestored} />);
    };
    openDialog(
      <Dialog
        title={`Purge ${entry.map?.name}?`}
        action={{ label: "Purge for good", danger: true, opensNext: true, run }}
      >
        <p>
          This removes the map that was deleted {ago(entry.deletedMs)}, with its history, its versions and the
          images that no other map uses. It cannot be undone.
        </p>
        <p class="muted">Members who had only this map are revoked, and invitations to it end.</p>
      </Dialog>,
    );
  }

  return (
    <Dialog title="Trash">
      {entries?.length === 0 ? (
        <p class="muted">The trash is empty.</p>
      ) : (
        <ul>
          {entries?.map((entry) => (
            <li key={entry.id} class="trash-entry">
              <div>
                <h3 class="truncate">{entry.map?.name}</h3>
                <p class="muted">
                  {isProject(entry.map?.name ?? "") ? "A project" : dimensions(entry.map?.bounds)} · deleted{" "}
                  {ago(entry.deletedMs)}
                </p>
              </div>
              <Button
                label="Restore"
                subject={entry.map?.name}
                onClick={() => attempt(() => restore(entry))}
              />
              <Button label="Purge" subject={entry.map?.name} onClick={() => askToPurge(entry)} />
            </li>
          ))}
        </ul>
      )}
      {restored.value && <p role="status">{restored.value}</p>}
      <Problem of={error ?? problem} />
    </Dialog>
  );
}
