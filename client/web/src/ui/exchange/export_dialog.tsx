import { useSignal } from "@preact/signals";
import { apiUrl, exportPath } from "../../engine/api";
import type { MapSession } from "../../engine/session";
import { Layer_Kind } from "../../gen/cotile/v1/map_pb";
import { Dialog, openDialog } from "../controls/dialog";
import { Field, SelectField } from "../controls/fields";
import { messageOf, Problem } from "../controls/problem";
import { useLoaded } from "../shell/loading";

const formats = {
  tmx: { label: "TMX with images, for Tiled, Godot and Unity", extension: "tmx.zip" },
  tmj: { label: "TMJ with images, for Phaser", extension: "tmj.zip" },
  png: { label: "PNG of the whole map", extension: "png" },
  csv: { label: "CSV of one layer's corners", extension: "csv" },
  cotile: { label: "Archive with history, for another server", extension: "cotile" },
};

type Format = keyof typeof formats;

// The browser reads the file some time after the click, and does not say when.
const downloadPatienceMs = 60_000;

export function openExport(session: MapSession) {
  openDialog(<ExportDialog session={session} />);
}

function ExportDialog({ session }: { session: MapSession }) {
  const name = session.name.value;
  const layers = session.outline.value?.layers.filter(({ kind }) => kind === Layer_Kind.TILES) ?? [];
  const { value: versions = [], error } = useLoaded(() => session.history.versions());
  const format = useSignal<Format>("tmx");
  const version = useSignal("");
  const layer = useSignal(layers[0]?.name ?? "");

  // An archive holds every version.
  const hasVersion = format.value !== "cotile";
  const hasLayer = format.value === "csv";
  const query = {
    format: format.value,
    version: (hasVersion && version.value) || undefined,
    layer: hasLayer ? layer.value : undefined,
  };
  const file = `${name}.${formats[format.value].extension}`;
  const url = apiUrl(exportPath(name, query)).href;
  const run = async () => save(await session.api.exportMap(name, query), file);

  return (
    <Dialog title="Export" action={{ label: "Download", run }}>
      <SelectField
        label="Format"
        value={format.value}
        options={Object.entries(formats).map(([id, { label }]) => [id as Format, label] as const)}
        onChange={(to) => (format.value = to)}
      />
      {hasVersion && (
        <SelectField
          label="Version"
          value={version.value}
          options={[["", "The current state"], ...namesOf(versions)]}
          onChange={(to) => (version.value = to)}
        />
      )}
      {hasLayer && (
        <SelectField
          label="Layer"
          value={layer.value}
          options={namesOf(layers)}
          onChange={(to) => (layer.value = to)}
        />
      )}
      <Field label="Address">
        <input readOnly value={url} />
      </Field>
      <p class="muted">A build job fetches it with any member's token:</p>
      <code class="build-line">
        curl -fsS -H "Authorization: Bearer $COTILE_TOKEN" -o {quoted(file)} {quoted(url)}
      </code>
      {error !== undefined && <Problem message={messageOf(error)} />}
    </Dialog>
  );
}

function namesOf(entries: readonly { name: string }[]) {
  return entries.map(({ name }) => [name, name] as const);
}

/** As one word for a shell. */
function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

function save(content: Blob, name: string) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), downloadPatienceMs);
}
