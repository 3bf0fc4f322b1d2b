import { useSignal } from "@preact/signals";
import type { Api } from "../../engine/api";
import { openInvitations, revoke, withdraw } from "../../engine/people_api";
import type { Member } from "../../gen/cotile/v1/access_pb";
import type { Invitation, MapInfo } from "../../gen/cotile/v1/api_pb";
import { Dialog } from "../controls/dialog";
import { messageOf, Problem } from "../controls/problem";
import { type Account, roleName } from "../shell/account";
import { useLoaded } from "../shell/loading";
import { Avatar } from "../shell/top_bar";
import { dateAndTime } from "../words";
import { InviteForm } from "./invite_form";

async function loadTeam(api: Api) {
  const [invitations, members, maps] = await Promise.all([openInvitations(api), api.members(), api.maps()]);
  return { invitations, members, maps };
}

/** For admins. Invitations are for `map` at first, or for all maps. */
export function PeopleDialog({ account, map = "" }: { account: Account; map?: string }) {
  const { api } = account;
  const { value: team, error, reload } = useLoaded(() => loadTeam(api));
  const problem = useSignal("");

  async function attempt(action: () => unknown) {
    try {
      await action();
      problem.value = "";
    } catch (failure) {
      problem.value = messageOf(failure);
    }
    await reload();
  }

  const { invitations = [], members = [], maps = [] } = team ?? {};
  return (
    <Dialog title="Invite people" wide>
      <InviteForm api={api} maps={maps} map={map} invitations={invitations} attempt={attempt} />
      <Problem message={problem.value || (error ? messageOf(error) : "")} />
      <section class="people" aria-label="Open invitations">
        <h3>Open invitations</h3>
        {team && invitations.length === 0 && <p class="muted">None.</p>}
        <ul>
          {invitations.map((invitation) => (
            <InvitationRow
              key={invitation.id}
              invitation={invitation}
              onWithdraw={() => attempt(() => withdraw(api, invitation))}
            />
          ))}
        </ul>
      </section>
      <section class="people" aria-label="Members">
        <h3>Members</h3>
        <ul>
          {members.map((member) => (
            <MemberRow
              key={member.id}
              member={member}
              isSelf={member.id === account.member.id}
              maps={maps}
              onRevoke={() => attempt(() => revoke(api, member))}
            />
          ))}
        </ul>
      </section>
    </Dialog>
  );
}

function InvitationRow({ invitation, onWithdraw }: { invitation: Invitation; onWithdraw: () => void }) {
  const { map, expiresMs } = invitation;
  return (
    <li class="cluster">
      <span class="badge">{roleName(invitation)}</span>
      <span class="truncate">{map ? `Only ${map}` : "All maps"}</span>
      <span class="muted truncate spacer">
        {expiresMs ? `until ${dateAndTime(expiresMs)}` : "never expires"}
      </span>
      <button type="button" class="button" onClick={onWithdraw}>
        Withdraw
      </button>
    </li>
  );
}

interface MemberProps {
  member: Member;
  isSelf: boolean;
  maps: readonly MapInfo[];
  onRevoke: () => void;
}

function MemberRow({ member, isSelf, maps, onRevoke }: MemberProps) {
  const asking = useSignal(false);
  const onlyMap = maps.find(({ id }) => id === member.onlyMap)?.name ?? "a deleted map";
  const reach = member.onlyMap === 0n ? "all maps" : `only ${onlyMap}`;
  const confirming = asking.value && !member.revoked;
  return (
    <li class={member.revoked ? "cluster revoked" : "cluster"}>
      <Avatar member={member} />
      <bdi class="truncate">{member.name}</bdi>
      <span class="badge">{member.revoked ? "revoked" : roleName(member)}</span>
      <span class="muted truncate spacer">
        {confirming ? "Their token stops working. Their work stays." : !member.revoked && reach}
      </span>
      {confirming && (
        <button type="button" class="button danger" onClick={onRevoke}>
          Revoke for good
        </button>
      )}
      {!member.revoked && !isSelf && (
        <button
          type="button"
          class="button"
          aria-label={confirming ? undefined : `Revoke ${member.name}`}
          onClick={() => (asking.value = !asking.value)}
        >
          {confirming ? "Keep" : "Revoke"}
        </button>
      )}
    </li>
  );
}
