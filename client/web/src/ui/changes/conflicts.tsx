import { type Conflict, MergeFork_Side } from "@cotile/sdk/messages";
import { X } from "lucide-preact";
import type { Editor } from "../../editor/editor";
import type { ForkMerge } from "../../review/fork_merge";
import { Button, IconButton } from "../controls/buttons";
import { Segments } from "../controls/segments";
import { AnchoredCard } from "../editor/anchored_card";
import { counted } from "../words";

const { FORK, MAP } = MergeFork_Side;
const sides = [
  [MAP, "Keep the map's"],
  [FORK, "Take the fork's"],
] as const;

interface Props {
  editor: Editor;
  merge: ForkMerge;
}

export function goToConflict({ editor, merge }: Props, conflict: Conflict | undefined) {
  merge.show(conflict);
  editor.jumpTo(conflict?.cells);
}

export function ConflictList(props: Props) {
  const { merge } = props;
  const conflicts = merge.conflicts.value;
  if (conflicts.length === 0) return null;
  return (
    <>
      <h3 class="panel-note">{counted(conflicts.length, "conflict")}</h3>
      <div class="panel-form columns whole-merge">
        <Button label="All from the map" onClick={() => merge.choose(conflicts, MAP)} />
        <Button label="All from the fork" onClick={() => merge.choose(conflicts, FORK)} />
      </div>
      <ul class="scrolling-list" aria-label="Conflicts">
        {conflicts.map((conflict) => (
          <li key={conflict.key} class="entry conflict">
            <button
              type="button"
              class="entry-face"
              aria-expanded={merge.current.value === conflict}
              onClick={() => goToConflict(props, conflict)}
            >
              {conflict.message}
            </button>
            <Segments
              label="Side"
              options={sides}
              value={merge.choiceFor(conflict)}
              onChange={(side) => merge.choose([conflict], side)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

/** Beside the current conflict on the map. A choice goes on to the next one that has none. */
export function ConflictCard(props: Props) {
  const { editor, merge } = props;
  const conflict = merge.current.value;
  if (!conflict?.cells) return null;
  const conflicts = merge.conflicts.value;

  const choose = (side: MergeFork_Side) => {
    merge.choose([conflict], side);
    goToConflict(
      props,
      merge.unsettled.value.find(({ cells }) => cells),
    );
  };

  return (
    <AnchoredCard
      camera={editor.camera}
      anchor={editor.session.map.pixelsOf(conflict.cells)}
      label="Conflict"
    >
      <header>
        <h2>
          Conflict {conflicts.indexOf(conflict) + 1} of {conflicts.length}
        </h2>
        <IconButton icon={X} label="Close" onClick={() => merge.show(undefined)} />
      </header>
      <div class="panel-form stack">
        <p>{conflict.message}</p>
        <Button label="Flip between the two" onClick={() => editor.comparison.flip()} />
        <div class="columns">
          {sides.map(([side, label]) => (
            <Button
              key={side}
              label={label}
              tone={merge.choiceFor(conflict) === side ? "primary" : undefined}
              onClick={() => choose(side)}
            />
          ))}
        </div>
      </div>
    </AnchoredCard>
  );
}
