// The parts of a dialog that members see about themselves, and admins about anyone.

import { type Credential, Credential_Kind, type Member, type SignInLink } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { KeyRound, Monitor } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useAttempt } from "../controls/attempt";
import { Button } from "../controls/buttons";
import { TextField } from "../controls/fields";
import { NewSecret } from "../controls/new_secret";
import { Problem } from "../controls/problem";
import { RevokeButton } from "../controls/revoke_button";
import { api } from "../shell/account";
import { secretLink } from "../shell/address";
import { useLoaded } from "../shell/loading";
import { dateAndTime } from "../words";

export function SignInLinkSection({ member, children }: { member: Member; children: ComponentChildren }) {
  const link = useSignal<SignInLink | undefined>(undefined);
  const { attempt, problem } = useAttempt();
  const create = async () => (link.value = await api.createSignInLink(member));
  return (
    <section class="people">
      <h3>Sign-in link</h3>
      <div class="cluster">
        <p class="muted spacer">{children}</p>
        <Button label="Create sign-in link" onClick={() => attempt(create)} />
      </div>
      {link.value && (
        <NewSecret label="Sign-in link" value={secretLink({ kind: "signin", value: link.value.code })}>
          It signs in whoever opens it as <bdi>{member.name}</bdi>. It works once, until{" "}
          {dateAndTime(link.value.expiresMs)}.
        </NewSecret>
      )}
      <Problem of={problem} />
    </section>
  );
}

export function CredentialsSection({ member }: { member: Member }) {
  const { value: credentials, error, reload } = useLoaded(() => api.credentials(member));
  const { attempt, problem } = useAttempt(reload);
  const name = useSignal("");
  const made = useSignal<Credential | undefined>(undefined);

  async function create() {
    made.value = await api.createToken(member, name.value.trim());
    name.value = "";
  }

  function createOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault(); // Or it would submit the dialog.
    void attempt(create);
  }

  const isLive = credentials?.some(({ id }) => id === made.value?.id);
  return (
    <section class="people" aria-label="Devices and tokens">
      <h3>Devices and tokens</h3>
      {credentials?.length === 0 && <p class="muted">None.</p>}
      <ul>
        {credentials?.map((credential) => (
          <CredentialRow
            key={credential.id}
            credential={credential}
            onRevoke={() => attempt(() => api.revokeCredential(member, credential))}
          />
        ))}
      </ul>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the key is pressed in the field inside. */}
      <div class="field-with-button" onKeyDown={createOnEnter}>
        <TextField label="What a new token is for" value={name} optional />
        <Button label="Create token" onClick={() => attempt(create)} />
      </div>
      {made.value && isLive && (
        <NewSecret label="New token" value={made.value.token}>
          It is shown only now. A script with it in <code>COTILE_TOKEN</code> acts as <bdi>{member.name}</bdi>
          .
        </NewSecret>
      )}
      <Problem of={problem || error} />
    </section>
  );
}

function CredentialRow({ credential, onRevoke }: { credential: Credential; onRevoke: () => void }) {
  const { name, kind, current, createdMs } = credential;
  const isBrowser = kind === Credential_Kind.BROWSER;
  return (
    <li class="cluster">
      {isBrowser ? <Monitor /> : <KeyRound />}
      <bdi class="truncate">{name}</bdi>
      <span class="badge">{current ? "this browser" : isBrowser ? "browser" : "token"}</span>
      <span class="muted truncate spacer">{createdMs > 0n && `since ${dateAndTime(createdMs)}`}</span>
      {!current && <RevokeButton subject={name} warning="It stops working at once." onRevoke={onRevoke} />}
    </li>
  );
}
