import { NoticePage } from "../shell/notice_page";
import { signOut } from "../shell/top_bar";

/** For a member who is revoked while a map is open. */
export function DismissedPage({ reason }: { reason: string }) {
  return (
    <NoticePage title="Your access has ended">
      <p class="muted">{reason}</p>
      <button type="button" class="button" onClick={signOut}>
        Sign in as someone else
      </button>
    </NoticePage>
  );
}
