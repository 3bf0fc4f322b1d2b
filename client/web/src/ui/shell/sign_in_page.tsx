import { useSignal } from "@preact/signals";
import { Api } from "../../engine/api";
import { Field } from "../controls/fields";
import { messageOf, Problem } from "../controls/problem";
import { NoticePage } from "./notice_page";
import { keepToken } from "./token";

interface Props {
  problem?: string;
  onSignedIn: () => void;
}

export function SignInPage(props: Props) {
  const text = useSignal("");
  const problem = useSignal(props.problem);

  async function signIn(event: Event) {
    event.preventDefault();
    // People paste the whole link as readily as the token in it.
    const token = text.value.replace(/^.*[#&]token=([^&]*).*$/, "$1").trim();
    try {
      await new Api(token).me();
      keepToken(token);
      props.onSignedIn();
    } catch (error) {
      problem.value = messageOf(error);
    }
  }

  return (
    <NoticePage title="Sign in to cotile">
      <form class="stack" onSubmit={signIn}>
        <Field label="Token">
          <input
            type="password"
            required
            autocomplete="current-password"
            onInput={(event) => (text.value = event.currentTarget.value)}
          />
        </Field>
        <Problem message={problem.value} />
        <button type="submit" class="button primary">
          Sign in
        </button>
      </form>
      <p class="muted">
        Ask your admin for a token. They make one with <code>cotile token create NAME --role editor</code>.
        The admin's own is printed when the server first starts.
      </p>
    </NoticePage>
  );
}
