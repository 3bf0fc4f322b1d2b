import { type Member, Member_Role } from "@cotile/sdk/messages";
import { Bot, KeyRound, LogOut } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { colourOf } from "../../render/member_colour";
import { openDialog } from "../controls/dialog";
import { Menu, MenuItem } from "../controls/menu";
import { roleName } from "../shell/account";
import { listAddress } from "../shell/address";
import { PageLink } from "../shell/leaving";
import { Logo } from "../shell/notice_page";
import { AccountDialog } from "./account_dialog";
import { SignOutDialog } from "./sign_out_dialog";

export function Avatar({ member }: { member: Member }) {
  const [initial] = member.name.toUpperCase();
  return (
    <span class="avatar" style={{ background: colourOf(member) }} aria-hidden="true">
      {member.role === Member_Role.BOT ? <Bot /> : initial}
    </span>
  );
}

interface Props {
  member: Member;
  home: string;
  children: ComponentChildren;
}

export function TopBar({ member, home, children }: Props) {
  return (
    <header class="top-bar cluster">
      <PageLink class="brand cluster" href={listAddress} aria-label={home}>
        <Logo size={20} />
        <span class="wide-only">{home}</span>
      </PageLink>
      {children}
      <Menu label="Account" face={<Avatar member={member} />}>
        <p class="menu-heading cluster">
          <bdi class="truncate">{member.name}</bdi>
          <span class="badge">{roleName(member)}</span>
        </p>
        <MenuItem
          icon={KeyRound}
          label="Password and devices"
          onClick={() => openDialog(<AccountDialog />)}
        />
        <MenuItem icon={LogOut} label="Sign out" onClick={() => openDialog(<SignOutDialog />)} />
      </Menu>
    </header>
  );
}
