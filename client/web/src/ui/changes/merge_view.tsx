import type { Conflict, Difference } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { GitMerge } from "lucide-preact";
import { useCallback, useEffect, useMemo } from "preact/hooks";
import type { Editor } from "../../editor/editor";
import { marksRound } from "../../render/overlays/marks";
import { colours } from "../../render/painter";
import { ForkMerge } from "../../review/fork_merge";
import { useAttempt } from "../controls/attempt";
import { Button } from "../controls/buttons";
import { ControlledSelect } from "../controls/fields";
import { Problem } from "../controls/problem";
import { toast } from "../controls/toasts";
import { useFollowed } from "../history/following";
import { usePolled } from "../shell/loading";
import { requireSaved, type Workspace } from "../shell/workspace";
import { ConflictList, goToConflict } from "./conflicts";
import { DifferenceList, isUnchanged } from "./difference_list";
import { marksOfDifference, useMarks, useSides } from "./showing";

const conflictColours = { colour: "#ff5c5c", wash: "#ff5c5c2e" };

/** One of the two is the open map. */
interface Pair {
  fork: string;
  map: string;
}

const pollMs = 3_000;

/** Merges one of the open map's forks into it, or the open map into the one that it came from. */
export function MergeView(workspace: Workspace) {
  const { session } = workspace;
  const own = session.name.value;
  const { value: list, error } = usePolled(() => session.review.forks(), pollMs);
  const chosenFork = useSignal("");
  if (!list) return <Problem of={error} />;

  const pairs = list.forks.map((fork) => ({ fork, map: own }));
  if (list.origin) pairs.unshift({ fork: own, map: list.origin });
  const pair = pairs.find(({ fork }) => fork === chosenFork.value) ?? pairs[0];
  if (!pair)
    return (
      <p class="panel-note">
        This map has no forks. Fork a version, or duplicate the map, to try something out.
      </p>
    );
  // A fork that a teammate makes meanwhile must not take its place.
  chosenFork.value = pair.fork;
  return (
    <>
      <div class="panel-form">
        <ControlledSelect
          label="Fork"
          value={pair.fork}
          options={pairs.map(({ fork, map }) => [fork, `${fork} → ${map}`] as const)}
          onChange={(fork) => (chosenFork.value = fork)}
        />
      </div>
      <Merging key={pair.fork} {...workspace} {...pair} />
    </>
  );
}

function Merging({ session, editor, fork, map }: Workspace & Pair) {
  const merge = useMemo(() => new ForkMerge(session, fork), [session, fork]);
  const load = useCallback(() => merge.preview(), [merge]);
  const { value: preview, error, reload } = useFollowed(session, load, pollMs);
  const { attempt, problem, busy } = useAttempt(reload);
  const [conflicts, unsettled] = [merge.conflicts.value, merge.unsettled.value];

  const side = (label: string, name: string) => ({
    label,
    state: name === session.name.value ? {} : { fork: name },
  });
  useSides(editor, side(`Map ${map}`, map), side(`Fork ${fork}`, fork));
  useMarks(
    editor,
    () => [
      marksOfDifference(editor, preview?.difference),
      { marks: marksOfConflicts(editor, conflicts), colour: colours.selection },
      { marks: marksOfConflicts(editor, unsettled), ...conflictColours },
    ],
    [preview, unsettled],
  );
  useEffect(() => {
    editor.merge.value = merge;
    return () => {
      editor.merge.value = undefined;
    };
  }, [editor, merge]);
  useEffect(() => goToConflict({ editor, merge }, unsettled[0]), [!preview]);

  async function apply(shown: Difference) {
    requireSaved(session);
    toast("notice", (await merge.apply(shown)) ? `Merged ${fork} into ${map}.` : "The fork has nothing new.");
  }

  const difference = preview?.difference;
  if (!difference) return error ? <Problem of={error} /> : <p class="panel-note">Comparing…</p>;
  if (conflicts.length === 0 && isUnchanged(difference))
    return <p class="panel-note">The fork has nothing new.</p>;
  return (
    <>
      <ConflictList editor={editor} merge={merge} />
      {editor.canEdit.value && (
        <div class="panel-form stack">
          <Problem of={problem} />
          <Button
            icon={GitMerge}
            label={unsettled.length > 0 ? `${unsettled.length} left to choose` : "Merge the fork"}
            tone="primary"
            disabled={busy || unsettled.length > 0}
            onClick={() => attempt(() => apply(difference))}
          />
        </div>
      )}
      {!isUnchanged(difference) && <h3 class="panel-note">Brought in without conflict</h3>}
      <DifferenceList editor={editor} difference={difference} />
    </>
  );
}

function marksOfConflicts({ session }: Editor, conflicts: readonly Conflict[]) {
  return marksRound(
    session,
    conflicts.flatMap(({ cells }) => cells ?? []),
  );
}
