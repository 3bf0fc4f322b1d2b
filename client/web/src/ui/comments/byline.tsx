import type { Comment } from "@cotile/sdk/messages";
import { colourOf } from "../../render/member_colour";
import { Time } from "../history/time";

export function Byline({ comment: { author, authorName, createdMs } }: { comment: Comment }) {
  return (
    <span class="byline cluster muted spacer">
      <span class="dot" style={{ background: colourOf({ id: author }) }} />
      <bdi class="truncate">{authorName}</bdi>·<Time ms={createdMs} />
    </span>
  );
}
