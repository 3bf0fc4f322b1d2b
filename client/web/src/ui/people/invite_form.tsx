import { type Invitation, type MapInfo, Member_Role } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import type { Attempt } from "../controls/attempt";
import { Button } from "../controls/buttons";
import { ControlledSelect, SelectField } from "../controls/fields";
import { NewSecret } from "../controls/new_secret";
import { api, roleOptions } from "../shell/account";
import { secretLink } from "../shell/address";

const dayMs = 86_400_000;

const lifetimes = [
  [dayMs / 24, "In an hour"],
  [dayMs, "In a day"],
  [7 * dayMs, "In a week"],
  [30 * dayMs, "In 30 days"],
  [0, "Never"],
] as const;

interface Props {
  maps: readonly MapInfo[];
  /** The map that is chosen at first; empty for all. */
  map: string;
  /** The open invitations. The new link is shown only while it is among them. */
  invitations: readonly Invitation[];
  attempt: Attempt;
}

export function InviteForm({ maps, map: firstMap, invitations, attempt }: Props) {
  const role = useSignal<Member_Role>(Member_Role.EDITOR);
  const map = useSignal(firstMap);
  const lifetimeMs = useSignal(7 * dayMs);
  const made = useSignal<{ invitation: Invitation; terms: string } | undefined>(undefined);

  // An admin cannot be limited to one map.
  const choices = role.value === Member_Role.ADMIN ? [] : maps;
  const chosenMap = role.value === Member_Role.ADMIN ? "" : map.value;

  const terms = `${role.value} ${lifetimeMs.value} ${chosenMap}`;

  async function create() {
    const expiry = lifetimeMs.value
      ? { expiresMs: BigInt(Date.now() + lifetimeMs.value) }
      : { neverExpires: true };
    made.value = { invitation: await api.invite({ role: role.value, map: chosenMap, ...expiry }), terms };
  }

  // A link must never stand under terms that are not its own.
  const shown = made.value?.terms === terms ? made.value.invitation : undefined;
  const isOpen = invitations.some(({ id }) => id === shown?.id);
  return (
    <>
      <div class="invite-terms">
        <SelectField label="Role" value={role} options={roleOptions} />
        <ControlledSelect
          label="Maps"
          value={chosenMap}
          options={[["", "All maps"], ...choices.map(({ name }) => [name, `Only ${name}`] as const)]}
          onChange={(to) => (map.value = to)}
        />
        <SelectField label="Expires" value={lifetimeMs} options={lifetimes} />
        <Button label="Create link" tone="primary" onClick={() => attempt(create)} />
      </div>
      {shown && isOpen && (
        <NewSecret label="Invitation link" value={secretLink({ kind: "invite", value: shown.code })}>
          It is shown only now. Anyone who has it can join, each under a name of their own.
        </NewSecret>
      )}
    </>
  );
}
