import type { Version } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { useCallback, useMemo } from "preact/hooks";
import type { Side } from "../../review/comparison";
import { SelectField } from "../controls/fields";
import { Problem } from "../controls/problem";
import { useFollowed } from "../history/following";
import { usePolled } from "../shell/loading";
import type { Workspace } from "../shell/workspace";
import { DifferenceList, isUnchanged } from "./difference_list";
import { marksOfDifference, useMarks, useSides } from "./showing";

const pollMs = 3_000;
const now: Side = { label: "Now", state: {} };

/** Compares any two of the map's versions, its forks, and the map as it is. */
export function CompareView(workspace: Workspace) {
  const { history, review } = workspace.session;
  const { value: sides, error } = usePolled(async () => {
    const [versions, { forks }] = await Promise.all([history.versions(), review.forks()]);
    return sidesOf(versions, forks);
  }, pollMs);
  if (!sides) return <Problem of={error} />;
  if (sides.length === 1)
    return <p class="panel-note">There is nothing to compare with yet. Name a version, or fork one.</p>;
  return <Compared {...workspace} sides={sides} />;
}

function sidesOf(versions: readonly Version[], forks: readonly string[]): Side[] {
  return [
    now,
    ...versions.map(({ name }) => ({ label: `Version ${name}`, state: { version: name } })),
    ...forks.map((name) => ({ label: `Fork ${name}`, state: { fork: name } })),
  ];
}

/** It stays the same object while the list is fetched again and again. */
function useSide(sides: readonly Side[], label: string): Side {
  const side = sides.find((other) => other.label === label) ?? now;
  return useMemo(() => side, [side.label]);
}

function Compared({ session, editor, sides }: Workspace & { sides: readonly Side[] }) {
  // A version is earlier than the map, and a fork is a proposal for it.
  const other = sides[1] ?? now;
  const before = useSignal((other.state.version ? other : now).label);
  const after = useSignal((other.state.version ? now : other).label);
  const [from, to] = [useSide(sides, before.value), useSide(sides, after.value)];
  const load = useCallback(() => session.review.diff(from.state, to.state), [session, from, to]);
  const { value: difference, error } = useFollowed(
    session,
    load,
    from.state.fork || to.state.fork ? pollMs : undefined,
  );
  useSides(editor, from, to);
  useMarks(editor, () => [marksOfDifference(editor, difference)], [difference]);

  const options = sides.map((side) => [side.label, side.label] as const);
  return (
    <>
      <div class="panel-form stack">
        <SelectField label="Before" value={before} options={options} />
        <SelectField label="After" value={after} options={options} />
      </div>
      <Problem of={error} />
      {!difference && !error && <p class="panel-note">Comparing…</p>}
      {difference && isUnchanged(difference) && <p class="panel-note">They are the same.</p>}
      {difference && <DifferenceList editor={editor} difference={difference} />}
    </>
  );
}
