import { useSignal } from "@preact/signals";
import { invitationWithCode, join } from "../../engine/people_api";
import { Member_Role } from "../../gen/cotile/v1/access_pb";
import type { Invitation } from "../../gen/cotile/v1/api_pb";
import { TextField } from "../controls/fields";
import { messageOf, Problem } from "../controls/problem";
import { listAddress, mapAddress } from "../shell/address";
import { useLoaded } from "../shell/loading";
import { NoticePage } from "../shell/notice_page";
import { keepToken, storedToken } from "../shell/token";
import { dateAndTime } from "../words";

const verbs: Record<Member_Role, string> = {
  [Member_Role.ROLE_UNSPECIFIED]: "join",
  [Member_Role.VIEWER]: "look at",
  [Member_Role.EDITOR]: "edit",
  [Member_Role.BOT]: "run a bot on",
  [Member_Role.ADMIN]: "be an admin of",
};

export function JoinPage({ code }: { code: string }) {
  const { value: invitation, error } = useLoaded(() => invitationWithCode(code));
  if (error) {
    return (
      <NoticePage title="This invitation cannot be used">
        <p class="muted">{messageOf(error)}</p>
        <a class="button" href={listAddress}>
          {storedToken() ? "See all maps" : "Sign in with a token"}
        </a>
      </NoticePage>
    );
  }
  return invitation ? <Offer code={code} invitation={invitation} /> : null;
}

function Offer({ code, invitation: { role, map, expiresMs } }: { code: string; invitation: Invitation }) {
  const name = useSignal("");
  const busy = useSignal(false);
  const problem = useSignal("");
  const destination = map ? mapAddress(map) : listAddress;

  async function accept(event: Event) {
    event.preventDefault();
    busy.value = true;
    try {
      keepToken((await join(code, name.value.trim())).token);
      // In place of this page, so that Back does not offer to join a second time.
      location.replace(destination);
    } catch (error) {
      problem.value = messageOf(error);
      busy.value = false;
    }
  }

  return (
    <NoticePage title="You are invited">
      <p>
        Join to {verbs[role]} {map ? "the map " : "all maps on this server"}
        <strong>{map}</strong>.
        {expiresMs > 0n && <span class="muted"> This link works until {dateAndTime(expiresMs)}.</span>}
      </p>
      <form class="stack" onSubmit={accept}>
        <TextField label="Your name" value={name} />
        <Problem message={problem.value} />
        <button type="submit" class="button primary" disabled={busy.value}>
          Join
        </button>
      </form>
      {storedToken() ? (
        <p class="muted">
          This browser is signed in already, and joining signs that member out.{" "}
          <a class="link" href={destination}>
            Go on without joining
          </a>
        </p>
      ) : (
        <p class="muted">Your teammates see this name beside your work. This browser stays signed in.</p>
      )}
    </NoticePage>
  );
}
