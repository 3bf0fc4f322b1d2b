// What the command palette offers on every page.

import { isProject, may } from "@cotile/sdk";
import { type MapInfo, type Member, Member_Right } from "@cotile/sdk/messages";
import { AccountDialog } from "../account/account_dialog";
import { SignOutDialog } from "../account/sign_out_dialog";
import { openDialog } from "../controls/dialog";
import type { PaletteEntry } from "../controls/palette";
import { PeopleDialog } from "../people/people_dialog";
import { mapAddress } from "./address";
import { leaveFor } from "./leaving";

/** The keys are the labels. An action that is false is not on offer. */
export function actionEntries(actions: Record<string, false | (() => unknown)>): PaletteEntry[] {
  return Object.entries(actions).flatMap(([label, run]) => (run ? { label, kind: "Action", run } : []));
}

export function sharedEntries(member: Member, maps: readonly MapInfo[]): PaletteEntry[] {
  return [
    ...actionEntries({
      "Invite people":
        may(member, Member_Right.MANAGE_MEMBERS) && (() => openDialog(<PeopleDialog admin={member} />)),
      "Password and devices": () => openDialog(<AccountDialog />),
      "Sign out": () => openDialog(<SignOutDialog />),
    }),
    ...maps.map(({ name }) => ({
      label: name,
      kind: isProject(name) ? "Library" : "Map",
      run: () => leaveFor(mapAddress(name)),
    })),
  ];
}
