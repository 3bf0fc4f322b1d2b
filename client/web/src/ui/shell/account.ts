import { Api } from "@cotile/sdk";
import { Member_Role } from "@cotile/sdk/messages";

/** The server that served this page. The browser's cookie signs its requests in. */
export const api = new Api(document.baseURI);

export const roleOptions = [
  [Member_Role.VIEWER, "Viewer"],
  [Member_Role.EDITOR, "Editor"],
  [Member_Role.BOT, "Bot"],
  [Member_Role.ADMIN, "Admin"],
] as const;

export function roleName({ role }: { role: Member_Role }): string {
  return Member_Role[role]?.toLowerCase() ?? "member";
}
