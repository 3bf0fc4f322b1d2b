import { type MapInfo, type Member, Member_Role } from "@cotile/sdk/messages";
import { type Signal, useSignal } from "@preact/signals";
import { CredentialsSection, SignInLinkSection } from "../account/credential_sections";
import { Dialog } from "../controls/dialog";
import { Checkbox, ControlledSelect, SelectField } from "../controls/fields";
import { api, roleOptions } from "../shell/account";

const accessOptions = [
  [false, "All maps"],
  [true, "Only some maps"],
] as const;

interface Props {
  member: Member;
  maps: readonly MapInfo[];
  /** Must open the dialog that takes the place of this one. */
  onSaved: () => void;
}

/** For admins: a member's role and maps, and their ways to sign in. */
export function MemberDialog({ member, maps, onSaved }: Props) {
  const role = useSignal(member.role);
  const wantsLimit = useSignal(member.maps.length > 0);
  const chosen = useSignal<readonly bigint[]>(member.maps);

  // An admin cannot be limited to some maps.
  const mayLimit = role.value !== Member_Role.ADMIN;
  const limited = mayLimit && wantsLimit.value;

  async function run() {
    const names = limited ? maps.filter(({ id }) => chosen.value.includes(id)).map(({ name }) => name) : [];
    // A map in the trash cannot be named, so the member keeps it only if their access is left alone.
    const unchanged = limited && member.maps.length > 0 && chosen.value === member.maps;
    // To the server, no maps means all maps.
    if (limited && !unchanged && names.length === 0) throw new Error("Choose at least one map.");
    await api.changeMember(member, { role: role.value, access: unchanged ? undefined : { maps: names } });
    onSaved();
  }

  return (
    <Dialog title={member.name} wide action={{ label: "Save", opensNext: true, run }}>
      <div class="columns">
        <SelectField label="Role" value={role} options={roleOptions} />
        <ControlledSelect
          label="Access"
          value={limited}
          options={mayLimit ? accessOptions : [accessOptions[0]]}
          onChange={(to) => (wantsLimit.value = to)}
        />
      </div>
      {limited && <MapChoices maps={maps} chosen={chosen} />}
      <SignInLinkSection member={member}>For a new computer, or a forgotten password.</SignInLinkSection>
      <CredentialsSection member={member} />
    </Dialog>
  );
}

function MapChoices({ maps, chosen }: { maps: readonly MapInfo[]; chosen: Signal<readonly bigint[]> }) {
  function toggle(id: bigint) {
    const others = chosen.value.filter((other) => other !== id);
    chosen.value = chosen.value.includes(id) ? others : [...others, id];
  }

  return (
    <ul class="map-choices" aria-label="Maps that they may see">
      {maps.map(({ id, name }) => (
        <li key={id}>
          <Checkbox label={name} checked={chosen.value.includes(id)} onChange={() => toggle(id)} />
        </li>
      ))}
    </ul>
  );
}
