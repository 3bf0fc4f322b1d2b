import type { ComponentChildren } from "preact";
import { ChangesPanel } from "../changes/changes_panel";
import { CommentsPanel } from "../comments/comments_panel";
import { Segments } from "../controls/segments";
import { HistoryPanel } from "../history/history_panel";
import { VersionsPanel } from "../history/versions_panel";
import { ProblemsPanel } from "../panels/problems_panel";
import type { PanelProps } from "../shell/workspace";

interface Props extends PanelProps {
  lastVisitMs: bigint | undefined;
  /** They fill the first tab. */
  children: ComponentChildren;
}

export function SideTabs({ lastVisitMs, children, ...props }: Props) {
  const { tabs, tab: shown } = props.layout;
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
