import { isProject } from "@cotile/sdk";
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { MapSession } from "../../engine/session";
import { HistoryPanel } from "../history/history_panel";
import { VersionsPanel } from "../history/versions_panel";
import { ProblemsPanel } from "../panels/problems_panel";
import type { PanelProps } from "../shell/workspace";

type Tab = "Map" | "Library" | "History" | "Versions" | "Problems";

/** The first one shows the panels. */
function tabsOf({ name, namedVersion }: MapSession): [Tab, ...Tab[]] {
  if (isProject(name.value)) return ["Library", "History", "Problems"];
  return namedVersion ? ["Map", "Versions"] : ["Map", "History", "Versions", "Problems"];
}

/** The side bar's tabs. The children fill the first. */
export function SideTabs({ children, ...props }: PanelProps & { children: ComponentChildren }) {
  const tabs = tabsOf(props.session);
  const shown = useSignal<Tab>(props.session.namedVersion ? "Versions" : tabs[0]);
  const showPanels = () => (shown.value = tabs[0]);
  const subject = props.editor.subject.value;
  useEffect(() => void (subject && showPanels()), [subject]);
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
      {shown.value === tabs[0] && children}
      {shown.value === "History" && <HistoryPanel key={props.member.role} {...props} />}
      {shown.value === "Versions" && <VersionsPanel {...props} />}
      {shown.value === "Problems" && <ProblemsPanel {...props} onShown={showPanels} />}
    </>
  );
}
