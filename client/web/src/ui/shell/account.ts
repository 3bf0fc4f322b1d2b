import type { Api } from "../../engine/api";
import { type Member, Member_Role } from "../../gen/cotile/v1/access_pb";

/** Who is signed in. Roles only decide what to show: the server checks every request itself. */
export interface Account {
  api: Api;
  member: Member;
}

export function roleName({ role }: { role: Member_Role }): string {
  return Member_Role[role].toLowerCase();
}
