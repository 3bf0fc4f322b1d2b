import { may } from "@cotile/sdk";
import { Member_Right } from "@cotile/sdk/messages";
import type { MapSession } from "../../engine/session";
import { Button } from "../controls/buttons";
import { openDialog } from "../controls/dialog";
import { PageLink } from "../shell/leaving";
import { NoticePage } from "../shell/notice_page";
import { RestoreDialog, versionAddress } from "./version_dialogs";

export function VersionBanner({ session }: { session: MapSession }) {
  const { namedVersion: version } = session;
  const member = session.member.value;
  if (!version) return null;
  const restore = () => openDialog(<RestoreDialog session={session} version={{ name: version }} />);
  return (
    <section class="version-banner cluster" aria-label="Version in view">
      <p class="truncate spacer">
        You are looking at the version <strong>{version}</strong>. It cannot be edited.
      </p>
      {may(member, Member_Right.EDIT) && <Button label="Restore" onClick={restore} />}
      <BackLink session={session} />
    </section>
  );
}

export function MissingVersionPage({ session, reason }: { session: MapSession; reason: string }) {
  return (
    <NoticePage title="This version is not here">
      <p class="muted">{reason}</p>
      <BackLink session={session} />
    </NoticePage>
  );
}

function BackLink({ session }: { session: MapSession }) {
  return (
    <PageLink class="button primary" href={versionAddress(session)}>
      Back to the current map
    </PageLink>
  );
}
