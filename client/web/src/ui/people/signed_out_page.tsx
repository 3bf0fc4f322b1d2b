import type { Member } from "@cotile/sdk/messages";
import { useEffect } from "preact/hooks";
import type { MapSession } from "../../engine/session";
import { loadSignInState, onSignInElsewhere } from "../account/sign_in";
import { SignInForms } from "../account/sign_in_page";
import { useLeaveGuard } from "../shell/leaving";
import { NoticePage } from "../shell/notice_page";
import { counted } from "../words";

/** For a member who is signed out or revoked while a map is open. Their unsent edits wait here. */
export function SignedOutPage({ session, reason }: { session: MapSession; reason: string }) {
  const unsent = session.unsent.value;
  const owner = session.member.value;
  useLeaveGuard(session);

  useEffect(() => {
    const resumeForOwner = async () => {
      const { member } = await loadSignInState();
      if (member && member.id === owner?.id) session.resume();
    };
    return onSignInElsewhere(() => resumeForOwner().catch(console.warn));
  }, [session, owner]);

  function signedIn(member: Member) {
    if (unsent > 0 && member.id === owner?.id) session.resume();
    else location.reload();
  }

  return (
    <NoticePage title="You are signed out">
      <p class="muted">{reason}</p>
      {unsent > 0 && (
        <p class="warning">
          This tab still holds {counted(unsent, "unsent edit")}. Sign in as <bdi>{owner?.name}</bdi> to save
          that work.
        </p>
      )}
      <SignInForms onSignedIn={signedIn} />
    </NoticePage>
  );
}
