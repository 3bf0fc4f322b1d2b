import { isProject } from "@cotile/sdk";
import type { MapInfo } from "@cotile/sdk/messages";
import type { Signal } from "@preact/signals";
import { SelectField } from "../controls/fields";

/** Chooses the start of a map's name: "game/", or nothing. It is not shown while there is no project. */
export function ProjectField({ maps, project }: { maps: readonly MapInfo[]; project: Signal<string> }) {
  const projects = maps.filter(({ name }) => isProject(name));
  if (projects.length === 0) return null;
  return (
    <SelectField
      label="Project"
      value={project}
      options={[["", "None"], ...projects.map(({ name }) => [name, name.slice(0, -1)] as const)]}
    />
  );
}

/** Those in the project, by their names within it. */
export function namesIn(project: string, maps: readonly MapInfo[]): { name: string }[] {
  return maps
    .filter(({ name }) => name.startsWith(project))
    .map(({ name }) => ({ name: name.slice(project.length) }));
}
