import { isProject } from "@cotile/sdk";
import { type Invitation, type Member, Member_Role } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { PasswordField, TextField } from "../controls/fields";
import { Form } from "../controls/form";
import { messageOf } from "../controls/problem";
import { api } from "../shell/account";
import { listAddress, mapAddress } from "../shell/address";
import { useLoaded } from "../shell/loading";
import { NoticePage } from "../shell/notice_page";
import { dateAndTime } from "../words";
import { ReplacingWarning } from "./replacing_warning";
import { join } from "./sign_in";

const verbs: Record<Member_Role, string> = {
  [Member_Role.ROLE_UNSPECIFIED]: "join",
  [Member_Role.VIEWER]: "look at",
  [Member_Role.EDITOR]: "edit",
  [Member_Role.BOT]: "run a bot on",
  [Member_Role.ADMIN]: "be an admin of",
};

interface Props {
  code: string;
  /** Who is signed in now. */
  current: Member | undefined;
}

export function JoinPage({ code, current }: Props) {
  const { value: invitation, error } = useLoaded(() => api.invitationWithCode(code));
  if (error) {
    return (
      <NoticePage title="This invitation cannot be used">
        <p class="muted">{messageOf(error)}</p>
        <a class="button" href={listAddress}>
          {current ? "See all maps" : "Sign in"}
        </a>
      </NoticePage>
    );
  }
  return invitation ? <JoinForm code={code} current={current} invitation={invitation} /> : null;
}

function JoinForm({ code, current, invitation }: Props & { invitation: Invitation }) {
  const { role, map, expiresMs } = invitation;
  const name = useSignal("");
  const password = useSignal("");
  const destination = map && !isProject(map) ? mapAddress(map) : listAddress;

  async function accept() {
    await join(code, name.value.trim(), password.value);
    // In place of this page, so that Back does not offer to join a second time.
    location.replace(destination);
  }

  return (
    <NoticePage title="You are invited">
      <p>
        Join to {verbs[role]} {map ? `the ${isProject(map) ? "maps of" : "map"} ` : "all maps on this server"}
        <strong>{map}</strong>.
        {expiresMs > 0n && <span class="muted"> This link works until {dateAndTime(expiresMs)}.</span>}
      </p>
      {current && <ReplacingWarning member={current} />}
      <Form action="Join" run={accept}>
        <TextField label="Your name" value={name} username />
        <PasswordField label="Choose a password (optional)" value={password} optional isNew />
        <p class="muted">
          Your teammates see the name beside your work. With a password you can sign in on any computer.
        </p>
      </Form>
      <a class="button" href={destination}>
        {current ? "Go on without joining" : "I am a member already"}
      </a>
    </NoticePage>
  );
}
