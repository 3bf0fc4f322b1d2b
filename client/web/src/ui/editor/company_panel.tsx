import { Footprints } from "lucide-preact";
import type { Companion } from "../../engine/session";
import { Member_Role } from "../../gen/cotile/v1/access_pb";
import type { Editor } from "../../tools/editor";
import { IconButton } from "../controls/icon_button";
import { Avatar } from "../shell/top_bar";
import { Panel } from "./panel";
import type { Workspace } from "./workspace";

export function CompanyPanel({ session, editor }: Workspace) {
  const company = session.company.value;
  const online = session.link.value.kind === "online";
  return (
    <Panel title="Who is here">
      {company.length === 0 && (
        <p class="panel-note">{online ? "Only you, for now." : "Unknown while offline."}</p>
      )}
      <ul>
        {company.map(({ id, member }) => (
          <CompanionRow key={id} id={id} member={member} editor={editor} />
        ))}
      </ul>
    </Panel>
  );
}

// It takes no cursor, so it is not drawn again each time one moves.
function CompanionRow({ id, member, editor }: Pick<Companion, "id" | "member"> & { editor: Editor }) {
  const followed = editor.following.value === id;
  return (
    <li class="row">
      <button
        type="button"
        class="row-name"
        aria-label={`Jump to ${member.name}`}
        title={`Jump to ${member.name}`}
        onClick={() => editor.jumpTo(id)}
      >
        <Avatar member={member} />
        <span class="truncate">{member.name}</span>
        {member.role === Member_Role.BOT && <span class="badge">bot</span>}
      </button>
      <IconButton
        icon={Footprints}
        label={`Follow ${member.name}`}
        pressed={followed}
        onClick={() => editor.follow(followed ? undefined : id)}
      />
    </li>
  );
}
