import { may } from "@cotile/sdk";
import { type Gesture, Gesture_State, type Member, Member_Right } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { UserRoundSearch, UserRoundX } from "lucide-preact";
import { useCallback, useEffect, useRef } from "preact/hooks";
import { Button, IconButton } from "../controls/buttons";
import { CommandButton } from "../controls/command_button";
import { ControlledSelect } from "../controls/fields";
import { Problem } from "../controls/problem";
import { Panel } from "../panels/panel";
import { api } from "../shell/account";
import { useLoaded } from "../shell/loading";
import type { PanelProps } from "../shell/workspace";
import { useFollowed } from "./following";
import { GestureRow } from "./gesture_row";
import { RevertWorkForm } from "./revert_work_form";

const pageSize = 30;

interface View {
  author?: string;
  runs?: boolean;
  /** The last gesture of each page before this one. */
  pageEnds: readonly bigint[];
}

export function HistoryPanel({ session, editor, member }: PanelProps) {
  const { highlight } = editor;
  const view = useSignal<View>({ pageEnds: [] });
  const { author, runs, pageEnds } = view.value;
  const before = pageEnds.at(-1);
  const load = useCallback(
    () => session.history.timeline({ author, runs, before, limit: pageSize }),
    [session, author, runs, before],
  );
  const { value: page, error } = useFollowed(session, load);
  const authors = useAuthors(member, page?.gestures ?? []);
  useEffect(() => () => highlight.clear(), [highlight]);

  function show(change: Partial<View>) {
    highlight.clear();
    view.value = { ...view.value, pageEnds: [], ...change };
  }

  const work = highlight.work.value;
  const last = page?.gestures.at(-1);
  return (
    <Panel
      title="History"
      actions={!editor.canEdit.value && <CommandButton editor={editor} id="inspect" icon={UserRoundSearch} />}
    >
      <div class="panel-form history-filter">
        <ControlledSelect
          label="Author"
          value={author}
          options={[[undefined, "Everyone"], ...authors.map((name) => [name, name] as const)]}
          onChange={(name) => show({ author: name })}
        />
        <label class="check">
          <input
            type="checkbox"
            onChange={(event) => show({ runs: event.currentTarget.checked || undefined })}
          />
          Runs only
        </label>
      </div>
      {work && "member" in work && <RevertWorkForm editor={editor} work={work} />}
      <Problem of={error} />
      {page && !last && <p class="panel-note">{runs ? "No runs" : "No edits"} yet.</p>}
      <ul aria-label="Timeline">
        {page?.gestures.map((gesture) => (
          <GestureRow key={gesture.id} editor={editor} gesture={gesture}>
            {may(member, Member_Right.REVERT_OTHERS) && (
              <IconButton
                icon={UserRoundX}
                label={`Revert all by ${gesture.authorName} since…`}
                onClick={() =>
                  highlight.show({
                    member: gesture.authorName,
                    sinceMs: gesture.startedMs,
                    bringBack: gesture.state === Gesture_State.REVERTED,
                  })
                }
              />
            )}
          </GestureRow>
        ))}
      </ul>
      {page && !page.more && page.foldedThrough > 0n && (
        <p class="panel-note">Older work is past the server's limit on history.</p>
      )}
      {(page?.more || before !== undefined) && (
        <div class="panel-form columns">
          <Button
            label="Newer"
            disabled={before === undefined}
            onClick={() => show({ pageEnds: pageEnds.slice(0, -1) })}
          />
          <Button
            label="Older"
            disabled={!page?.more}
            onClick={() => last && show({ pageEnds: [...pageEnds, last.id] })}
          />
        </div>
      )}
    </Panel>
  );
}

/** Only admins may list the members. Everyone else chooses from the authors that the timeline has shown. */
function useAuthors(member: Member, gestures: readonly Gesture[]): string[] {
  const { value: members = [] } = useLoaded(async () =>
    may(member, Member_Right.MANAGE_MEMBERS) ? api.members() : [member],
  );
  const names = useRef(new Set<string>()).current;
  for (const { name } of members) names.add(name);
  for (const { authorName } of gestures) names.add(authorName);
  return [...names].sort((a, b) => a.localeCompare(b));
}
