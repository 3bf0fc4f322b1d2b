import { RefusalError } from "@cotile/sdk";
import type { MapInfo } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { FileUp, FolderUp } from "lucide-preact";
import { Button } from "../controls/buttons";
import { Dialog, openDialog, openWhenReady } from "../controls/dialog";
import { ControlledSelect, TextField } from "../controls/fields";
import { freeName } from "../controls/name_dialog";
import { Warnings } from "../controls/problem";
import { namesIn, ProjectField } from "../maps/project_field";
import { api } from "../shell/account";
import { mapAddress } from "../shell/address";
import { type Files, pickFiles } from "./files";
import { openPush } from "./push_dialog";
import { type Destination, nameIn, type Upload, uploadOf } from "./upload";

/** Several maps are a project to push. Anything else is a map to import. */
export async function openDropped(files: Files, destination: Destination) {
  // If this fails, the import tries again and says why.
  const upload = await uploadOf(files).catch(() => undefined);
  if (!upload || upload.maps.length <= 1) return openImport(files, destination, upload);
  const importOne = () => openImport(files, destination, upload);
  return openPush(files, destination, <Button label="Import just one map" onClick={importOne} />);
}

/** Asks what to call the map in these files, or says why they will not do. */
function openImport(files: Files, destination: Destination, ready?: Upload) {
  return openWhenReady(async () => {
    const [upload, taken] = await Promise.all([ready ?? uploadOf(files), api.projectsAndMaps()]);
    return <ImportDialog {...destination} files={files} upload={upload} taken={taken} />;
  });
}

export function ChooseImportDialog(destination: Destination) {
  const pick = (kind: "files" | "folder") => pickFiles(kind, (files) => openImport(files, destination));
  return (
    <Dialog title="Import a map">
      <p class="muted">
        A Tiled map needs its tilesets and images: choose them with it, or the folder or zip that holds them
        all. Warcraft III terrain, corners as CSV or PNG, and a cotile archive are single files. You can also
        drop any of these on the page.
      </p>
      <div class="columns">
        <Button icon={FileUp} label="Choose files" onClick={() => pick("files")} />
        <Button icon={FolderUp} label="Choose a folder" onClick={() => pick("folder")} />
      </div>
    </Dialog>
  );
}

function ImportDialog(props: Destination & { files: Files; upload: Upload; taken: MapInfo[] }) {
  const { files, upload, taken, onImported } = props;
  const project = useSignal(props.project);
  const nameFor = (path: string) => freeName(nameIn(path), namesIn(project.value, taken));
  const file = useSignal(upload.maps[0] ?? upload.name);
  const name = useSignal(nameFor(file.value));

  const lacksFiles = useSignal(false);

  function choose(path: string) {
    if (name.value === nameFor(file.value)) name.value = nameFor(path);
    file.value = path;
  }

  async function run() {
    const chosen = project.value + name.value.trim();
    const { warnings } = await api.importMap(chosen, file.value, upload.body).catch((error) => {
      lacksFiles.value = error instanceof RefusalError && / is missing\./.test(error.message);
      throw error;
    });
    onImported?.();
    openDialog(<ImportedDialog name={chosen} warnings={warnings} />);
    if (warnings.length === 0) location.assign(mapAddress(chosen));
  }

  return (
    <Dialog title="Import a map" action={{ label: "Import", opensNext: true, run }}>
      {upload.maps.length > 1 ? (
        <ControlledSelect
          label="Map"
          value={file.value}
          options={upload.maps.map((path) => [path, path] as const)}
          onChange={choose}
        />
      ) : (
        <p class="muted truncate">{file.value}</p>
      )}
      <TextField label="Name" value={name} />
      <ProjectField maps={taken} project={project} />
      {lacksFiles.value && (
        <div class="callout stack">
          <p>
            A Tiled map needs its tilesets and images. Drop the folder that holds them all on the page, or
            choose it.
          </p>
          <Button
            icon={FolderUp}
            label="Choose a folder"
            onClick={() =>
              pickFiles("folder", (folder) => openImport(folder, { project: project.value, onImported }))
            }
          />
        </div>
      )}
      {upload.maps.length > 0 && (
        <Button
          label="Push the whole folder instead"
          onClick={() => openPush(files, { project: project.value, onImported })}
        />
      )}
    </Dialog>
  );
}

function ImportedDialog({ name, warnings }: { name: string; warnings: string[] }) {
  return (
    <Dialog
      title={`Imported ${name}`}
      action={{ label: "Open", run: () => location.assign(mapAddress(name)) }}
    >
      <Warnings warnings={warnings} />
    </Dialog>
  );
}
