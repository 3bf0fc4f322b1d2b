import { may, projectOf } from "@cotile/sdk";
import { type Member, Member_Right } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { FolderPlus, FolderUp, Plus, Search, Trash2, Upload, UserPlus } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { command } from "../../editor/commands";
import { chordOf, keyLabel } from "../../editor/keys";
import { TopBar } from "../account/top_bar";
import { Button, IconButton } from "../controls/buttons";
import { openDialog } from "../controls/dialog";
import { Palette } from "../controls/palette";
import { Problem } from "../controls/problem";
import { toast } from "../controls/toasts";
import { useDroppedFiles } from "../exchange/files";
import { ChooseImportDialog, openDropped } from "../exchange/import_dialog";
import { ChoosePushDialog } from "../exchange/push_dialog";
import { PeopleDialog } from "../people/people_dialog";
import { api } from "../shell/account";
import { usePolled } from "../shell/loading";
import { useTitle } from "../shell/notice_page";
import { actionEntries, sharedEntries } from "../shell/palette_entries";
import { Activity } from "./activity";
import { NewMapDialog, NewProjectDialog } from "./new_map_dialog";
import { MapGrid, ProjectSection } from "./project_section";
import { TrashDialog } from "./trash_dialog";

const pollMs = 2_000;
const palette = command("palette");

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

  const actions = actionEntries({
    "New map": canCreate && showNewMap,
    "New project": canCreate && showNewProject,
    "Import a map": canCreate && showImport,
    "Push a folder": canCreate && showPush,
    Trash: may(member, Member_Right.MANAGE_TRASH) && showTrash,
  });
  const showPalette = () =>
    openDialog(<Palette entries={[...actions, ...sharedEntries(member, maps ?? [])]} />);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (!palette.keys.includes(chordOf(event) ?? "") || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      showPalette();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });

  return (
    <>
      <TopBar member={member} home="cotile">
        <span class="spacer" />
        <IconButton
          icon={Search}
          label="Find an action or a map"
          keys={palette.keys.map(keyLabel).join()}
          onClick={showPalette}
        />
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
