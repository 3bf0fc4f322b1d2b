import type { Invitation, MapInfo, Member, Member_Usage } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { Avatar } from "../account/top_bar";
import { useAttempt } from "../controls/attempt";
import { Button } from "../controls/buttons";
import { Dialog, openDialog } from "../controls/dialog";
import { Problem } from "../controls/problem";
import { RevokeButton } from "../controls/revoke_button";
import { api, roleName } from "../shell/account";
import { useLoaded } from "../shell/loading";
import { ago, byteSize, counted, dateAndTime } from "../words";
import { InviteForm } from "./invite_form";
import { MemberDialog } from "./member_dialog";

async function loadTeam() {
  const [invitations, members, maps] = await Promise.all([
    api.invitations(),
    api.members(),
    api.projectsAndMaps(),
  ]);
  return { invitations, members, maps };
}

/** For admins. Invitations are for `map` at first, or for all maps. */
export function PeopleDialog({ admin, map = "" }: { admin: Member; map?: string }) {
  const { value: team, error, reload } = useLoaded(loadTeam);
  const { attempt, problem } = useAttempt(reload);
  const revoked = useSignal<Member | undefined>(undefined);
  const reopen = () => openDialog(<PeopleDialog admin={admin} map={map} />);

  const { invitations = [], members = [], maps = [] } = team ?? {};
  return (
    <Dialog title="Invite people" wide>
      <InviteForm maps={maps} map={map} invitations={invitations} attempt={attempt} />
      <Problem of={problem || error} />
      <section class="people" aria-label="Open invitations">
        <h3>Open invitations</h3>
        {team && invitations.length === 0 && <p class="muted">None.</p>}
        <ul>
          {invitations.map((invitation) => (
            <InvitationRow
              key={invitation.id}
              invitation={invitation}
              onWithdraw={() => attempt(() => api.withdrawInvitation(invitation))}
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
              endedInvitations={member.id === revoked.value?.id ? revoked.value.endedInvitations.length : 0}
              isSelf={member.id === admin.id}
              maps={maps}
              onManage={() => openDialog(<MemberDialog member={member} maps={maps} onSaved={reopen} />)}
              onRevoke={() => attempt(async () => (revoked.value = await api.revokeMember(member)))}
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
      <Button label="Withdraw" onClick={onWithdraw} />
    </li>
  );
}

interface MemberProps {
  member: Member;
  /** How many invitations ended when the member was revoked just now. */
  endedInvitations: number;
  isSelf: boolean;
  maps: readonly MapInfo[];
  onManage: () => void;
  onRevoke: () => void;
}

function accessText(member: Member, maps: readonly MapInfo[]): string {
  const names = member.maps.map((id) => maps.find((map) => map.id === id)?.name ?? "a deleted map");
  return names.length === 0 ? "all maps" : `only ${names.join(", ")}`;
}

function MemberRow({ member, endedInvitations, isSelf, maps, onManage, onRevoke }: MemberProps) {
  return (
    <li class={member.revoked ? "revoked" : undefined}>
      <div class="cluster">
        <Avatar member={member} />
        <bdi class="truncate">{member.name}</bdi>
        <span class="badge">{member.revoked ? "revoked" : roleName(member)}</span>
        <span class="muted truncate spacer">{!member.revoked && accessText(member, maps)}</span>
        {!member.revoked && !isSelf && (
          <RevokeButton subject={member.name} warning="Their work stays." onRevoke={onRevoke}>
            <Button label="Manage" subject={member.name} onClick={onManage} />
          </RevokeButton>
        )}
      </div>
      {member.usage && <Usage usage={member.usage} />}
      {endedInvitations > 0 && (
        <p class="callout" role="status">
          That also ended {counted(endedInvitations, "invitation")} that they could have joined again by.
          Create a new link for anyone who has yet to join.
        </p>
      )}
    </li>
  );
}

function Usage({ usage: { storedBytes, limit, limitMs } }: { usage: Member_Usage }) {
  if (!storedBytes && !limit) return null;
  return (
    <p class="usage muted">
      {storedBytes > 0n && <span>{byteSize(Number(storedBytes))} stored</span>}
      {limit && (
        <span class="warning">
          Reached the limit on {limit.replace(/-max$/, "").replaceAll("-", " ")} {ago(limitMs)}
        </span>
      )}
    </p>
  );
}
