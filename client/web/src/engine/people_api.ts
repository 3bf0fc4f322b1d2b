// Inviting members and revoking them, over HTTP.

import type { MessageInitShape } from "@bufbuild/protobuf";
import { type Member, MemberSchema } from "../gen/cotile/v1/access_pb";
import {
  CreateInvitationSchema,
  type Invitation,
  InvitationListSchema,
  InvitationSchema,
  JoinSchema,
  type NewMember,
  NewMemberSchema,
} from "../gen/cotile/v1/api_pb";
import { Api, json } from "./api";

const stranger = new Api("");

export function invite(
  api: Api,
  terms: MessageInitShape<typeof CreateInvitationSchema>,
): Promise<Invitation> {
  return api.call(InvitationSchema, "POST", "invitations", json(CreateInvitationSchema, terms));
}

export async function openInvitations(api: Api): Promise<Invitation[]> {
  return (await api.call(InvitationListSchema, "GET", "invitations")).invitations;
}

export function withdraw(api: Api, { id }: Invitation): Promise<Invitation> {
  return api.call(InvitationSchema, "DELETE", `invitations/${id}`);
}

export function revoke(api: Api, { id }: Member): Promise<Member> {
  return api.call(MemberSchema, "DELETE", `members/${id}`);
}

export function invitationWithCode(code: string): Promise<Invitation> {
  return stranger.call(InvitationSchema, "POST", "invitation", json(JoinSchema, { code }));
}

export function join(code: string, name: string): Promise<NewMember> {
  return stranger.call(NewMemberSchema, "POST", "join", json(JoinSchema, { code, name }));
}
