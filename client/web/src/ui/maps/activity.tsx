import { HistoryApi } from "@cotile/sdk";
import type { MapInfo } from "@cotile/sdk/messages";
import { titleOf } from "../history/gesture_row";
import { Time } from "../history/time";
import { api } from "../shell/account";
import { mapAddress } from "../shell/address";
import { useLoaded } from "../shell/loading";

const rowsMax = 10;
/** So that one busy map does not crowd out the others. */
const rowsPerMapMax = 3;

async function newestGestures(maps: readonly MapInfo[]) {
  const rowsOf = async ({ name }: MapInfo) => {
    const { gestures } = await new HistoryApi(api, () => name).timeline({ limit: rowsPerMapMax });
    return gestures.map((gesture) => ({ map: name, gesture }));
  };
  // A map may have been deleted since it was listed.
  const rows = await Promise.all(maps.map((map) => rowsOf(map).catch(() => [])));
  return rows
    .flat()
    .sort((a, b) => Number(b.gesture.endedMs - a.gesture.endedMs))
    .slice(0, rowsMax);
}

/** The newest work on any of the maps. */
export function Activity({ maps }: { maps: readonly MapInfo[] }) {
  const recent = maps.toSorted((a, b) => Number(b.modifiedMs - a.modifiedMs)).slice(0, rowsMax);
  const state = recent.map(({ name, revision }) => `${name} ${revision}`).join();
  const { value: rows = [] } = useLoaded(() => newestGestures(recent), state);
  return (
    <aside class="activity" aria-label="Recent activity">
      <h2>Recent activity</h2>
      {rows.length === 0 && <p class="muted">Nothing yet.</p>}
      <ul>
        {rows.map(({ map, gesture }) => (
          <li key={`${map} ${gesture.id}`} class="entry">
            <a class="entry-face" href={mapAddress(map)}>
              <span class="entry-title truncate">{titleOf(gesture)}</span>
              <span class="truncate">{map}</span>
              <span class="cluster muted">
                <bdi class="truncate">{gesture.authorName}</bdi>·<Time ms={gesture.endedMs} />
              </span>
            </a>
          </li>
        ))}
      </ul>
    </aside>
  );
}
