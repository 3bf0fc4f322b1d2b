import { Api, RefusalError } from "../../engine/api";
import { Refusal_Code } from "../../gen/cotile/v1/access_pb";
import { DialogHost } from "../controls/dialog";
import { Toasts } from "../controls/toasts";
import { EditorPage } from "../editor/editor_page";
import { MapListPage } from "../maps/map_list_page";
import { JoinPage } from "../people/join_page";
import type { Account } from "./account";
import { invitationInAddress, mapInAddress } from "./address";
import { useLoaded } from "./loading";
import { FailurePage } from "./notice_page";
import { SignInPage } from "./sign_in_page";
import { keepToken, storedToken } from "./token";

async function signInWithStoredToken(): Promise<Account | "signed out"> {
  const token = storedToken();
  if (!token) return "signed out";
  const api = new Api(token);
  const member = await api.me();
  keepToken(token);
  return { api, member };
}

function Page() {
  const { value: account, error, reload } = useLoaded(signInWithStoredToken);
  if (error instanceof RefusalError && error.code === Refusal_Code.UNAUTHENTICATED) {
    return <SignInPage problem={error.message} onSignedIn={reload} />;
  }
  if (error) return <FailurePage error={error} />;
  if (!account) return null;
  if (account === "signed out") return <SignInPage onSignedIn={reload} />;
  const map = mapInAddress();
  return map === undefined ? <MapListPage account={account} /> : <EditorPage account={account} name={map} />;
}

export function App() {
  const code = invitationInAddress();
  return (
    <>
      {code === undefined ? <Page /> : <JoinPage code={code} />}
      <DialogHost />
      <Toasts />
    </>
  );
}
