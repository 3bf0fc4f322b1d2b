import { isProject, type PushSide } from "@cotile/sdk";
import type { MapInfo } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { FileArchive, FolderUp } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button } from "../controls/buttons";
import { Dialog, openWhenReady } from "../controls/dialog";
import { SelectField, TextField } from "../controls/fields";
import { api } from "../shell/account";
import { byteSize, counted } from "../words";
import { type Files, pickFiles } from "./files";
import { type GameFolder, gameFolderOf } from "./game_folder";
import { type FileResult, push } from "./push";
import { PushResults } from "./push_results";
import { type Destination, nameIn } from "./upload";

/** Asks which project the files are for. `alternative` offers something else to do with them. */
export function openPush(files: Files, destination: Destination, alternative?: ComponentChildren) {
  return openWhenReady(async () => {
    const [folder, taken] = await Promise.all([gameFolderOf(files), api.projectsAndMaps()]);
    return (
      <PushDialog {...destination} folder={folder} projects={taken.filter(({ name }) => isProject(name))}>
        {alternative}
      </PushDialog>
    );
  });
}

export function ChoosePushDialog(destination: Destination) {
  const pick = (kind: "folder" | "zip") => pickFiles(kind, (files) => openPush(files, destination));
  return (
    <Dialog title="Push a folder">
      <p class="muted">
        A push brings all of a game's Tiled maps into a project, with their tilesets, templates, images and
        worlds. You can also drop the folder on the page.
      </p>
      <div class="columns">
        <Button icon={FolderUp} label="Choose a folder" onClick={() => pick("folder")} />
        <Button icon={FileArchive} label="Choose a zip" onClick={() => pick("zip")} />
      </div>
    </Dialog>
  );
}

interface Props extends Destination {
  folder: GameFolder;
  projects: readonly MapInfo[];
  children: ComponentChildren;
}

function PushDialog({ folder, projects, children, onImported, ...props }: Props) {
  const name = useSignal(nameIn(folder.name));
  const namesake = projects.find((other) => other.name === `${name.peek()}/`);
  const project = useSignal(props.project || (namesake?.name ?? ""));
  const created = useSignal("");
  const progress = useSignal<{ share?: number }>();
  const results = useSignal<FileResult[]>();
  const target = project.value || created.value;

  async function run(prefer?: PushSide) {
    progress.value = {};
    try {
      if (!target) created.value = (await api.createProject({ name: name.value.trim(), empty: true })).name;
      const onProgress = (share: number) => (progress.value = { share });
      results.value = await push({
        project: target || created.value,
        files: folder.files,
        prefer,
        onProgress,
      });
    } finally {
      progress.value = undefined;
      onImported?.();
    }
  }

  const bar = progress.value && <progress aria-label="Pushing" value={progress.value.share} />;
  if (results.value) {
    return (
      <PushResults project={target} results={results.value} onPrefer={run}>
        {bar}
      </PushResults>
    );
  }

  const bytes = [...folder.files.values()].reduce((sum, { size }) => sum + size, 0);
  const options = projects.map((other) => [other.name, other.name.slice(0, -1)] as const);
  return (
    <Dialog title="Push a folder" action={{ label: "Push", opensNext: true, disabled: !!bar, run }}>
      <p class="muted truncate">
        {folder.name && `${folder.name} · `}
        {counted(folder.files.size, "file")} · {byteSize(bytes)}
      </p>
      {options.length > 0 && (
        <SelectField label="Project" value={project} options={[["", "A new project"], ...options]} />
      )}
      {!target && <TextField label="Name of the new project" value={name} />}
      {bar ?? children}
    </Dialog>
  );
}
