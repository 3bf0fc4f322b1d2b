import { useSignal } from "@preact/signals";
import type { Api } from "../../engine/api";
import type { Trash_Entry } from "../../gen/cotile/v1/api_pb";
import { Dialog } from "../controls/dialog";
import { freeName } from "../controls/name_dialog";
import { messageOf, Problem } from "../controls/problem";
import { useLoaded } from "../shell/loading";
import { ago, dimensions } from "../words";

export function TrashDialog({ api, onRestored }: { api: Api; onRestored: () => Promise<void> }) {
  const { value: entries, error, reload } = useLoaded(() => api.trash());
  const restored = useSignal("");
  const problem = useSignal("");

  async function restore({ id, map }: Trash_Entry) {
    try {
      // Another map may have taken the name meanwhile.
      const { name } = await api.restoreMap(id, freeName(map?.name ?? "", await api.maps()));
      await Promise.all([reload(), onRestored()]);
      restored.value = `Restored as ${name}.`;
      problem.value = "";
    } catch (failure) {
      problem.value = messageOf(failure);
    }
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
                  {dimensions(entry.map?.bounds)} · deleted {ago(entry.deletedMs)}
                </p>
              </div>
              <button
                type="button"
                class="button"
                aria-label={`Restore ${entry.map?.name}`}
                onClick={() => restore(entry)}
              >
                Restore
              </button>
            </li>
          ))}
        </ul>
      )}
      {restored.value && <p role="status">{restored.value}</p>}
      <Problem message={error ? messageOf(error) : problem.value} />
    </Dialog>
  );
}
