import { arrive } from "./account/arrival";
import { JoinPage } from "./account/join_page";
import { OfferPage } from "./account/offer_page";
import { SignInPage } from "./account/sign_in_page";
import { DialogHost } from "./controls/dialog";
import { Toasts } from "./controls/toasts";
import { EditorPage } from "./editor/editor_page";
import { MapListPage } from "./maps/map_list_page";
import { mapInAddress } from "./shell/address";
import { useLeftEdits } from "./shell/left_edits";
import { useLoaded } from "./shell/loading";
import { FailurePage } from "./shell/notice_page";

function Page() {
  const { value: arrival, error, reload } = useLoaded(arrive);
  useLeftEdits(arrival?.member);
  if (error) return <FailurePage error={error} />;
  if (!arrival) return null;

  const { member, problem, invitationCode, offer } = arrival;
  if (invitationCode) return <JoinPage code={invitationCode} current={member} />;
  if (offer) return <OfferPage offer={offer} current={member} onDone={reload} />;
  if (!member) return <SignInPage problem={problem} onSignedIn={reload} />;
  const map = mapInAddress();
  return map === undefined ? <MapListPage member={member} /> : <EditorPage member={member} name={map} />;
}

export function App() {
  return (
    <>
      <Page />
      <DialogHost />
      <Toasts />
    </>
  );
}
