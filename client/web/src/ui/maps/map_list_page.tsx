import { may, projectOf } from "@cotile/sdk";
import { type Member, Member_Right } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { FolderPlus, FolderUp, Plus, Trash2, Upload, UserPlus } from "lucide-preact";
import { TopBar } from "../account/top_bar";
import { Button } from "../controls/buttons";
import { openDialog } from "../controls/dialog";

import { Problem } from "../controls/problem";
import { toast } from "../controls/toasts";
import { useDroppedFiles } from "../exchange/files";
import { ChooseImportDialog, openDropped } from "../exchange/import_dialog";
import { ChoosePushDialog } from "../exchange/push_dialog";
import { PeopleDialog } from "../people/people_dialog";
import { api } from "../shell/account";
import { usePolled } from "../shell/loading";
import { useTitle } from "../shell/notice_page";
import { Activity } from "./activity";
import { NewMapDialog, NewProjectDialog } from "./new_map_dialog";
import { MapGrid, ProjectSection } from "./project_section";
import { TrashDialog } from "./trash_dialog";

const pollMs = 2_000;

export function MapListPage({ member }: { member: Member }) {
  const { value: maps, error, reload } = usePolled(() => api.projectsAndMaps(), pollMs);
  const search = useSignal("");
  useTitle("Maps");

  const wanted = search.value.trim().toLowerCase();
  const shown = maps?.filter(({ name }) => name.toLowerCase().includes(wanted));
  const byProject = Map.groupBy(shown ?? [], ({ name }) => projectOf(name));
  const listed = { member, maps: maps ?? [], onChanged: reload };
  const showTrash = () => openDialog(<TrashDialog onRestored={reload} />);
  const showNewMap = () => openDialog(<NewMapDialog maps={maps ?? []} project="" />);
  const showNewProject = () => openDialog(<NewProjectDialog onCreated={reload} />);
  // Whoever has access to only some projects makes maps with their buttons.
  const canCreate = may(member, Member_Right.CREATE_MAPS) && member.maps.length === 0;
  const showImport = () => openDialog(<ChooseImportDialog project="" onImported={reload} />);
  const showPush = () => openDialog(<ChoosePushDialog project="" onImported={reload} />);
  const showPeople = () => openDialog(<PeopleDialog admin={member} />);
  const hovering = useDroppedFiles((files) => {
    if (canCreate) void openDropped(files, { project: "", onImported: reload });
    else toast("problem", "You may not import maps. Ask an admin to make you an editor of all maps.");
  });

  return (
    <>
      <TopBar member={member} home="cotile">
        <span class="spacer" />
      </TopBar>
      <main class="list-page">
        <header class="cluster">
          <h1 class="spacer">Maps</h1>
          <input
            type="search"
            aria-label="Search maps"
            placeholder="Search"
            onInput={(event) => (search.value = event.currentTarget.value)}
          />
          {may(member, Member_Right.MANAGE_MEMBERS) && (
            <Button icon={UserPlus} label="Invite people" onClick={showPeople} />
          )}
          {may(member, Member_Right.MANAGE_TRASH) && (
            <Button icon={Trash2} label="Trash" onClick={showTrash} />
          )}
          {canCreate && <Button icon={Upload} label="Import" onClick={showImport} />}
          {canCreate && <Button icon={FolderUp} label="Push a folder" onClick={showPush} />}
          {canCreate && <Button icon={FolderPlus} label="New project" onClick={showNewProject} />}
          {canCreate && <Button icon={Plus} label="New map" tone="primary" onClick={showNewMap} />}
        </header>
        <Problem of={error} />
        <div class="home">
          <div>
            {shown?.length === 0 && (
              <p class="empty">{wanted ? `No map's name holds “${wanted}”.` : "There are no maps yet."}</p>
            )}
            {[...byProject].map(
              ([project, own]) =>
                project && <ProjectSection key={project} {...listed} project={project} shown={own} />,
            )}
            {byProject.has("") && byProject.size > 1 && <h2 class="project">In no project</h2>}
            <MapGrid {...listed} shown={byProject.get("") ?? []} />
          </div>
          {maps && <Activity maps={maps} />}
        </div>
      </main>
      {hovering && canCreate && (
        <div class="drop-hint">Drop a map to import it, or a game's folder to push it</div>
      )}
    </>
  );
}
