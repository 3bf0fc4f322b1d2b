import { useSignal } from "@preact/signals";
import { Segments } from "../controls/segments";
import { Panel } from "../panels/panel";
import type { Workspace } from "../shell/workspace";
import { CompareView } from "./compare_view";
import { MergeView } from "./merge_view";
import { NewsView } from "./news_view";

const views = [
  ["news", "What's new"],
  ["compare", "Compare"],
  ["merge", "Merge"],
] as const;

export function ChangesPanel({ lastVisitMs, ...workspace }: Workspace & { lastVisitMs: bigint | undefined }) {
  const view = useSignal<(typeof views)[number][0]>("news");
  const news =
    lastVisitMs === undefined ? (
      <p class="panel-note">
        This is your first visit in this browser. Next time, this shows what others have changed meanwhile.
      </p>
    ) : (
      <NewsView {...workspace} sinceMs={lastVisitMs} />
    );
  return (
    <Panel title="Changes">
      <div class="changes stack">
        <Segments
          label="Kind of changes"
          options={views}
          value={view.value}
          onChange={(to) => (view.value = to)}
        />
        {view.value === "news" && news}
        {view.value === "compare" && <CompareView {...workspace} />}
        {view.value === "merge" && <MergeView {...workspace} />}
      </div>
    </Panel>
  );
}
