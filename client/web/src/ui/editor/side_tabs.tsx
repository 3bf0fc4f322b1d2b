import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { HistoryPanel } from "../history/history_panel";
import { VersionsPanel } from "../history/versions_panel";
import type { PanelProps } from "../shell/workspace";

type Tab = "Map" | "History" | "Versions";

/** The side bar's tabs. The children fill the Map tab. */
export function SideTabs({ children, ...props }: PanelProps & { children: ComponentChildren }) {
  const isVersion = Boolean(props.session.namedVersion);
  const tabs: Tab[] = isVersion ? ["Map", "Versions"] : ["Map", "History", "Versions"];
  const shown = useSignal<Tab>(isVersion ? "Versions" : "Map");
  return (
    <>
      <fieldset class="segments side-tabs" aria-label="Side bar">
        {tabs.map((tab) => (
          <button
            key={tab}
            type="button"
            aria-pressed={shown.value === tab}
            onClick={() => (shown.value = tab)}
          >
            {tab}
          </button>
        ))}
      </fieldset>
      {shown.value === "Map" && children}
      {shown.value === "History" && <HistoryPanel key={props.member.role} {...props} />}
      {shown.value === "Versions" && <VersionsPanel {...props} />}
    </>
  );
}
