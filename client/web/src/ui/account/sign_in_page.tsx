import type { Member } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { PasswordField, TextField } from "../controls/fields";
import { Form } from "../controls/form";
import { Problem } from "../controls/problem";
import { secretIn, secretLink } from "../shell/address";
import { NoticePage } from "../shell/notice_page";
import { proofIn } from "./arrival";
import { signIn } from "./sign_in";

interface FormProps {
  onSignedIn: (member: Member) => unknown;
}

export function SignInPage({ problem, onSignedIn }: FormProps & { problem?: string }) {
  return (
    <NoticePage title="Sign in to cotile">
      <Problem of={problem} />
      <SignInForms onSignedIn={onSignedIn} />
    </NoticePage>
  );
}

export function SignInForms(props: FormProps) {
  const byLink = useSignal(false);
  return (
    <>
      {byLink.value ? <LinkForm {...props} /> : <PasswordForm {...props} />}
      <button type="button" class="link" onClick={() => (byLink.value = !byLink.value)}>
        {byLink.value ? "Use a password" : "No password? Use a link or a token"}
      </button>
    </>
  );
}

function PasswordForm({ onSignedIn }: FormProps) {
  const name = useSignal("");
  const password = useSignal("");

  async function run() {
    const value = { name: name.value.trim(), password: password.value };
    await onSignedIn(await signIn({ case: "password", value }));
  }

  return (
    <Form action="Sign in" run={run}>
      <TextField label="Name" value={name} username />
      <PasswordField label="Password" value={password} />
    </Form>
  );
}

function LinkForm({ onSignedIn }: FormProps) {
  const text = useSignal("");

  async function run() {
    const secret = secretIn(text.value) ?? { kind: "token", value: text.value.trim() };
    if (secret.kind === "invite") location.assign(secretLink(secret));
    else await onSignedIn(await signIn(proofIn(secret)));
  }

  return (
    <Form action="Sign in" run={run}>
      <p class="muted">
        Make a sign-in link where you are signed in, under <strong>Password and devices</strong>, or ask an
        admin for one. Whoever runs the server can make one for the admin.
      </p>
      <TextField label="Link or token" value={text} />
    </Form>
  );
}
