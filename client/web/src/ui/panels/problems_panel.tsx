import { isProject, projectOf } from "@cotile/sdk";
import type { ProblemList_Problem } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { useCallback } from "preact/hooks";
import type { Subject } from "../../editor/editor";
import { Checkbox } from "../controls/fields";
import { Problem } from "../controls/problem";
import { useFollowed } from "../history/following";
import { placeAddress } from "../shell/address";
import { PageLink } from "../shell/leaving";
import type { PanelProps } from "../shell/workspace";
import { Panel } from "./panel";

/** `onShown` is called once a problem's place is in view, so that the inspector can take this panel's place. */
type Props = PanelProps & { onShown: () => void };

/** What `cotile check` lists. */
export function ProblemsPanel(props: Props) {
  const { session } = props;
  const name = session.name.value;
  const wholeProject = useSignal(false);
  const checked = wholeProject.value ? projectOf(name) : name;
  const { value: list, error } = useFollowed(
    session,
    useCallback(() => session.api.problems(checked), [session, checked]),
  );
  return (
    <Panel title="Problems">
      <div class="panel-form stack">
        {projectOf(name) && !isProject(name) && (
          <Checkbox
            label="In the whole project"
            checked={wholeProject.value}
            onChange={(to) => (wholeProject.value = to)}
          />
        )}
        <Problem of={error} />
      </div>
      {list?.problems.length === 0 && (
        <p class="panel-note">Every reference holds, and every value fits its type.</p>
      )}
      <ul>
        {list?.problems.map((problem) => (
          <li key={`${problem.map} ${problem.object} ${problem.message}`} class="entry">
            <ProblemLink {...props} problem={problem} />
          </li>
        ))}
      </ul>
      {list?.abridged && <p class="panel-note">There are more. Fix these first.</p>}
    </Panel>
  );
}

function ProblemLink({
  session,
  camera,
  editor,
  onShown,
  problem,
}: Props & { problem: ProblemList_Problem }) {
  const { map, message, object, cell } = problem;
  const place = cell && { x: cell.x + 0.5, y: cell.y + 0.5, zoom: 1 };
  if (map !== session.name.value) {
    return (
      <PageLink class="entry-face" href={placeAddress(map, place)}>
        <span class="muted truncate">{map}</span>
        {message}
      </PageLink>
    );
  }

  function show() {
    editor.presence.follow(undefined);
    if (place) camera.centreOnSpot(place);
    if (!editor.canEdit.value) return;
    if (object) editor.selectObject({ id: object, layer: problem.layer });
    else editor.subject.value = subjectOf(problem);
    onShown();
  }

  return (
    <button type="button" class="entry-face" onClick={show}>
      {message}
    </button>
  );
}

function subjectOf({ layer, terrain, tileset, type }: ProblemList_Problem): Subject {
  if (layer) return { kind: "layer", id: layer };
  if (terrain) return { kind: "terrain", id: terrain };
  if (tileset) return { kind: "tileset", id: tileset };
  return type ? { kind: "type", id: type } : { kind: "map" };
}
