import { useCallback } from "preact/hooks";
import type { Editor } from "../../editor/editor";
import { colourOf } from "../../render/member_colour";
import { type Contribution, newsSince } from "../../review/last_visit";
import { Problem } from "../controls/problem";
import { useFollowed } from "../history/following";
import { Time } from "../history/time";
import type { Workspace } from "../shell/workspace";
import { counted } from "../words";
import { useMarks } from "./showing";

const washOpacity = 0.35;

/** What others have changed since a time, in each one's colour. */
export function NewsView({ session, editor, sinceMs }: Workspace & { sinceMs: bigint }) {
  const load = useCallback(() => newsSince(session, sinceMs), [session, sinceMs]);
  const { value: news, error } = useFollowed(session, load);
  const coloured = ({ author, marks }: Contribution) => ({
    marks,
    colour: colourOf(author),
    wash: colourOf(author, washOpacity),
  });
  useMarks(editor, () => news?.contributions.map(coloured) ?? [], [news]);
  return (
    <>
      <p class="panel-note">
        You were last here <Time ms={sinceMs} />.
        {news?.contributions.length === 0 && " Nobody else has changed the map since."}
      </p>
      <Problem of={error} />
      <ul aria-label="Authors">
        {news?.contributions.map((contribution) => (
          <AuthorRow key={contribution.author.id} editor={editor} {...contribution} />
        ))}
      </ul>
      {news?.abridged && (
        <p class="panel-note">So much has changed that only the latest edits are counted.</p>
      )}
    </>
  );
}

function AuthorRow({ editor, author, gestures, marks }: Contribution & { editor: Editor }) {
  return (
    <li class="entry">
      <button type="button" class="entry-face" onClick={() => editor.jumpTo(marks.extent)}>
        <span class="cluster">
          <span class="dot" style={{ background: colourOf(author) }} />
          <bdi class="entry-title truncate">{author.name}</bdi>
        </span>
        <span class="muted">
          {counted(gestures.length, "change")} · {gestures[0] && <Time ms={gestures[0].endedMs} />}
        </span>
      </button>
    </li>
  );
}
