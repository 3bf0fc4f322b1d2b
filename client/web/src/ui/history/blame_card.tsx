import type { Blame_Entry } from "@cotile/sdk/messages";
import { X } from "lucide-preact";
import { useCallback } from "preact/hooks";
import type { Editor } from "../../editor/editor";
import type { MapSession } from "../../engine/session";
import type { Inspected } from "../../tools/inspect_tool";
import { IconButton } from "../controls/buttons";
import { Problem } from "../controls/problem";
import { useFollowed } from "./following";
import { GestureRow } from "./gesture_row";

// The server's answer for a spot has every object that comes near. Only the one that was clicked is wanted,
// and those that are gone.
async function blame({ history, map }: MapSession, { corner, object }: Inspected): Promise<Blame_Entry[]> {
  const [ofObject, ofSpot] = await Promise.all([
    object && map.object(object.id) ? history.blame({ object: object.id }) : [],
    history.blame(corner),
  ]);
  return [...ofObject, ...ofSpot.filter((entry) => entry.object === 0n || entry.removed)];
}

/** Who last changed the spot that the inspect tool chose. */
export function BlameCard({ editor, inspected }: { editor: Editor; inspected: Inspected }) {
  const { session } = editor;
  const { corner, object } = inspected;
  const load = useCallback(() => blame(session, inspected), [session, inspected]);
  const { value: entries, error } = useFollowed(session, load);
  const { layers = [], sprites = [] } = session.outline.value ?? {};
  const objectName = object?.name || (sprites.find(({ id }) => id === object?.sprite)?.name ?? "shape");
  const subjectOf = (entry: Blame_Entry) => {
    if (entry.removed) return "Removed from here";
    return entry.object === 0n ? layers.find(({ id }) => id === entry.layer)?.name : objectName;
  };

  return (
    <section class="blame-card floating panel" aria-label="Last changed">
      <header>
        <h2>
          Last changed at corner {corner.x}, {corner.y}
        </h2>
        <IconButton icon={X} label="Close" onClick={() => editor.tools.inspect.forget()} />
      </header>
      <Problem of={error} />
      {entries?.map((entry) => (
        <div key={`${entry.layer} ${entry.object}`}>
          <h3 class="panel-note truncate">{subjectOf(entry)}</h3>
          {entry.gesture ? (
            <ul>
              <GestureRow editor={editor} gesture={entry.gesture} />
            </ul>
          ) : (
            <p class="entry-face">Unchanged as far back as the history goes.</p>
          )}
        </div>
      ))}
    </section>
  );
}
