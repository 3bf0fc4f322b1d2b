import { isProject, projectOf } from "@cotile/sdk";
import { mapAddress } from "../shell/address";
import { PageLink } from "../shell/leaving";
import { usePolled } from "../shell/loading";
import type { Workspace } from "../shell/workspace";
import { Panel } from "./panel";

const pollMs = 5_000;

/** The maps of the open map's project, each a click away. */
export function ProjectPanel({ session }: Workspace) {
  const project = projectOf(session.name.value);
  const { value: all = [] } = usePolled(() => session.api.projectsAndMaps(), pollMs);
  const maps = all.filter(({ name }) => projectOf(name) === project && !isProject(name));
  return (
    <Panel title="Maps">
      {maps.length === 0 && <p class="panel-note">None yet. Make one on the home page.</p>}
      <ul class="scrolling-list project-maps">
        {maps.map(({ id, name }) => (
          <li key={id} class="row">
            <PageLink
              class="row-name cluster"
              href={mapAddress(name)}
              aria-current={name === session.name.value}
            >
              <span class="truncate">{name.slice(project.length)}</span>
            </PageLink>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
