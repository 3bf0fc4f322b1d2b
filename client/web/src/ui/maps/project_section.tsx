import { isProject, may } from "@cotile/sdk";
import { type MapInfo, type Member, Member_Right } from "@cotile/sdk/messages";
import { Download, Folder, FolderUp, LibraryBig, Plus, Upload } from "lucide-preact";
import { Button } from "../controls/buttons";
import { openDialog } from "../controls/dialog";
import { messageOf } from "../controls/problem";
import { toast } from "../controls/toasts";
import { download } from "../exchange/download";
import { ChooseImportDialog } from "../exchange/import_dialog";
import { ChoosePushDialog } from "../exchange/push_dialog";
import { api } from "../shell/account";
import { mapAddress } from "../shell/address";
import { MapCard, MapMenu } from "./map_card";
import { NewMapDialog } from "./new_map_dialog";

interface Props {
  member: Member;
  /** Every map and project. */
  maps: readonly MapInfo[];
  /** Those to show here. */
  shown: readonly MapInfo[];
  onChanged: () => Promise<void>;
}

export function MapGrid({ shown, ...props }: Props) {
  return (
    <ul class="map-grid" aria-label="Maps">
      {shown.map((map) => (
        <MapCard key={map.id} {...props} map={map} />
      ))}
    </ul>
  );
}

export function ProjectSection({ project, ...props }: Props & { project: string }) {
  const { member, maps, shown, onChanged } = props;
  // A member with access to only some of its maps is not told of the project itself.
  const library = maps.find(({ name }) => name === project);
  const folderOf = ({ name }: MapInfo) => name.slice(project.length, name.lastIndexOf("/") + 1);
  const folders = Map.groupBy(
    shown.filter(({ name }) => !isProject(name)),
    folderOf,
  );
  const canCreate = library && may(member, Member_Right.CREATE_MAPS);
  return (
    <section class="project" aria-label={project}>
      <header class="cluster">
        <h2 class="truncate spacer">{project.slice(0, -1)}</h2>
        {library && (
          <a class="button" href={mapAddress(project)}>
            <LibraryBig />
            Library
          </a>
        )}
        {library && (
          <Button
            icon={Download}
            label="Download"
            subject={project}
            onClick={() => downloadProject(project)}
          />
        )}
        {canCreate && (
          <>
            <Button
              icon={FolderUp}
              label="Push"
              subject={`to ${project}`}
              onClick={() => openDialog(<ChoosePushDialog project={project} onImported={onChanged} />)}
            />
            <Button
              icon={Upload}
              label="Import"
              subject={`into ${project}`}
              onClick={() => openDialog(<ChooseImportDialog project={project} onImported={onChanged} />)}
            />
            <Button
              icon={Plus}
              label="New map"
              subject={`in ${project}`}
              onClick={() => openDialog(<NewMapDialog maps={maps} project={project} />)}
            />
          </>
        )}
        {library && may(member, Member_Right.RENAME_MAPS) && <MapMenu {...props} map={library} />}
      </header>
      {folders.size === 0 && <p class="muted">It has no maps yet.</p>}
      <MapGrid {...props} shown={folders.get("") ?? []} />
      {[...folders.keys()]
        .filter(Boolean)
        .sort()
        .map((folder) => (
          <details key={folder} open>
            <summary class="cluster">
              <Folder />
              {folder.slice(0, -1)}
            </summary>
            <MapGrid {...props} shown={folders.get(folder) ?? []} />
          </details>
        ))}
    </section>
  );
}

function downloadProject(project: string) {
  api.folder(project).then(
    (zip) => download(zip, `${project.slice(0, -1)}.zip`),
    (error) => toast("problem", messageOf(error)),
  );
}
