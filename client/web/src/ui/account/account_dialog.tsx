import type { Member } from "@cotile/sdk/messages";
import { Button } from "../controls/buttons";
import { Dialog, openDialog } from "../controls/dialog";
import { Problem } from "../controls/problem";
import { api } from "../shell/account";
import { useLoaded } from "../shell/loading";
import { CredentialsSection, SignInLinkSection } from "./credential_sections";
import { PasswordDialog } from "./password_dialog";

export function AccountDialog() {
  const { value: member, error } = useLoaded(() => api.me());
  return (
    <Dialog title="Password and devices" wide>
      {member && (
        <>
          <PasswordSection member={member} />
          <SignInLinkSection member={member}>
            Open it on another computer, or use it to sign in the command line.
          </SignInLinkSection>
          <CredentialsSection member={member} />
        </>
      )}
      <Problem of={error} />
    </Dialog>
  );
}

function PasswordSection({ member }: { member: Member }) {
  const change = () => openDialog(<PasswordDialog member={member} next={<AccountDialog />} />);
  return (
    <section class="people" aria-label="Password">
      <h3>Password</h3>
      <div class="cluster">
        <p class="muted spacer">
          {member.hasPassword
            ? "You can sign in on any computer with your name and password."
            : "You have none yet. With one you can sign in on any computer."}
        </p>
        <Button label={member.hasPassword ? "Change password" : "Set a password"} onClick={change} />
      </div>
    </section>
  );
}
