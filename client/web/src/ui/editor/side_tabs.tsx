import { isProject } from "@cotile/sdk";
import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { MapSession } from "../../engine/session";
import { ChangesPanel } from "../changes/changes_panel";
import { CommentsPanel } from "../comments/comments_panel";
import { Segments } from "../controls/segments";
import { HistoryPanel } from "../history/history_panel";
import { VersionsPanel } from "../history/versions_panel";
import { ProblemsPanel } from "../panels/problems_panel";
import type { PanelProps } from "../shell/workspace";

/** The buttons of the last two are in the top bar. */
export type Tab = "Map" | "Library" | "History" | "Versions" | "Problems" | "Comments" | "Changes";

/** The first one shows the panels. */
function tabsOf({ name, namedVersion }: MapSession): [Tab, ...Tab[]] {
  if (isProject(name.value)) return ["Library", "History", "Problems"];
  return namedVersion ? ["Map", "Versions"] : ["Map", "History", "Versions", "Problems"];
}

/** The tab that is shown. It becomes the first whenever there are new properties to show there. */
export function useTab({ session, editor }: PanelProps): Signal<Tab> {
  const [first] = tabsOf(session);
  const tab = useSignal<Tab>(session.namedVersion ? "Versions" : first);
  useEffect(
    () =>
      editor.subject.subscribe((subject) => {
        if (subject) tab.value = first;
      }),
    [editor, first],
  );
  return tab;
}

interface Props extends PanelProps {
  shown: Signal<Tab>;
  lastVisitMs: bigint | undefined;
  /** They fill the first tab. */
  children: ComponentChildren;
}

export function SideTabs({ shown, lastVisitMs, children, ...props }: Props) {
  const tabs = tabsOf(props.session);
  const showPanels = () => (shown.value = tabs[0]);
  return (
    <>
      <Segments
        class="side-tabs"
        label="Side bar"
        options={tabs.map((tab) => [tab, tab] as const)}
        value={shown.value}
        onChange={(tab) => (shown.value = tab)}
      />
      {shown.value === tabs[0] && children}
      {shown.value === "History" && <HistoryPanel key={props.member.role} {...props} />}
      {shown.value === "Versions" && <VersionsPanel {...props} />}
      {shown.value === "Problems" && <ProblemsPanel {...props} onShown={showPanels} />}
      {shown.value === "Comments" && <CommentsPanel {...props} />}
      {shown.value === "Changes" && <ChangesPanel {...props} lastVisitMs={lastVisitMs} />}
    </>
  );
}
