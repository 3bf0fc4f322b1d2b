import { render } from "preact";
import { onSignInElsewhere } from "./ui/account/sign_in";
import { App } from "./ui/app";
import { ignoreDoubleClicks } from "./ui/controls/double_clicks";
import { secretIn } from "./ui/shell/address";
import { unsentEdits } from "./ui/shell/leaving";
import "./ui/styles/index.css";

// A link that differs from the address only in its fragment loads nothing by itself.
addEventListener("hashchange", () => {
  if (secretIn(location.href)) location.reload();
});
// A tab with unsent edits keeps them. The server closes its socket, and it waits for its member to come back.
onSignInElsewhere(() => {
  if (unsentEdits() === 0) location.reload();
});
// A page that Back revives from the browser's cache has a stale list, or a dead socket.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

ignoreDoubleClicks();
render(<App />, document.body);
