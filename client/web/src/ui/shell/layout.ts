import { isProject } from "@cotile/sdk";
import { batch, signal } from "@preact/signals";
import type { MapSession } from "../../engine/session";

/** The buttons of the last two are in the top bar. */
export type Tab = "Map" | "Library" | "History" | "Versions" | "Problems" | "Comments" | "Changes";

export type SideBar = "left" | "right";

/** Which parts of the editor's page are shown. */
export class Layout {
  /** The first one holds the panels. */
  readonly tabs: readonly [Tab, ...Tab[]];
  readonly tab = signal<Tab>("Map");
  readonly panelsShown = signal(true);
  readonly libraryShown = signal(false);
  /** A phone has room for at most one side bar, below the map. */
  readonly sheet = signal<SideBar | undefined>(undefined);

  constructor({ name, namedVersion }: MapSession) {
    const tabsOfMap = namedVersion
      ? (["Map", "Versions"] as const)
      : (["Map", "History", "Versions", "Problems"] as const);
    this.tabs = isProject(name.value) ? ["Library", "History", "Problems"] : tabsOfMap;
    this.tab.value = namedVersion ? "Versions" : this.tabs[0];
    this.libraryShown.value = isProject(name.value);
  }

  show(tab: Tab) {
    batch(() => {
      this.tab.value = tab;
      this.panelsShown.value = true;
      this.sheet.value = "right";
      if (!this.tabs.includes(tab)) this.libraryShown.value = false;
    });
  }

  /** Goes back to the panels, and on a phone to the map alone. */
  leaveTab() {
    this.tab.value = this.tabs[0];
    this.sheet.value = undefined;
  }

  toggleSheet(side: SideBar) {
    const wasShown = this.sheet.value === side;
    this.leaveTab();
    this.panelsShown.value = true;
    if (!wasShown) this.sheet.value = side;
  }
}
