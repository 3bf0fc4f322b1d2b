import type { Api } from "../../engine/api";
import { type Member, Member_Role } from "../../gen/cotile/v1/access_pb";

/** Who is signed in. Roles only decide what to show: the server checks every request itself. */
export interface Account {
  api: Api;
  member: Member;
}

export function hasRole({ member }: Account, ...roles: Member_Role[]): boolean {
  return roles.includes(member.role);
}

export function roleName(member: Member): string {
  return Member_Role[member.role].toLowerCase();
}
