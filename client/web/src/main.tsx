import { render } from "preact";
import { invitationInAddress, takeTokenFromAddress } from "./ui/shell/address";
import { App } from "./ui/shell/app";
import { keepTokenInTab } from "./ui/shell/token";
import "./ui/styles/index.css";

function adoptLinkedToken(): boolean {
  const token = takeTokenFromAddress();
  if (token) keepTokenInTab(token);
  return Boolean(token);
}

adoptLinkedToken();
// A link that differs from the address only in its fragment loads nothing by itself.
addEventListener("hashchange", () => {
  if (adoptLinkedToken() || invitationInAddress() !== undefined) location.reload();
});
// A page that Back revives from the browser's cache has a stale list, or a dead socket.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

render(<App />, document.body);
