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
import { type Upload, uploadOf } from "./upload";

interface Destination {
  /** The one that is chosen at first. Empty for none. */
  project: string;
  /** Called once the map exists, whether or not it is then opened. */
  onImported?: () => void;
}

/** Asks what to call the map in these files, or says why they will not do. */
export function openImport(files: Files, destination: Destination) {
  return openWhenReady(async () => {
    const [upload, taken] = await Promise.all([uploadOf(files), api.projectsAndMaps()]);
    return <ImportDialog {...destination} upload={upload} taken={taken} />;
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

function ImportDialog(props: Destination & { upload: Upload; taken: MapInfo[] }) {
  const { upload, taken, onImported } = props;
  const project = useSignal(props.project);
  const nameFor = (path: string) => freeName(nameIn(path), namesIn(project.value, taken));
  const file = useSignal(upload.maps[0] ?? upload.name);
  const name = useSignal(nameFor(file.value));

  function choose(path: string) {
    if (name.value === nameFor(file.value)) name.value = nameFor(path);
    file.value = path;
  }

  async function run() {
    const chosen = project.value + name.value.trim();
    const { warnings } = await api.importMap(chosen, file.value, upload.body);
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

/** A map's name that resembles the file's. */
function nameIn(path: string): string {
  const [stem = ""] = path.slice(path.lastIndexOf("/") + 1).split(".");
  const unaccented = stem.normalize("NFD").replace(/\p{M}/gu, "");
  const words = unaccented.match(/[A-Za-z0-9][\w-]*/g);
  return words?.join("-").slice(0, 48) ?? "imported";
}
