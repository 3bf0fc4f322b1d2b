import { type FormatList, Layer_Kind } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import type { MapSession } from "../../engine/session";
import { Dialog, openWhenReady } from "../controls/dialog";
import { Field, SelectField } from "../controls/fields";
import { Problem } from "../controls/problem";
import { useLoaded } from "../shell/loading";
import { download } from "./download";

export function openExport(session: MapSession) {
  return openWhenReady(async () => (
    <ExportDialog session={session} formats={(await session.api.formats()).exports} />
  ));
}

function ExportDialog({ session, formats }: { session: MapSession; formats: FormatList["exports"] }) {
  const name = session.name.value;
  const layers = session.outline.value?.layers.filter(({ kind }) => kind === Layer_Kind.TILES) ?? [];
  const { value: versions = [], error } = useLoaded(() => session.history.versions());
  const format = useSignal(formats[0]);
  const version = useSignal("");
  const layer = useSignal(layers[0]?.name ?? "");
  if (!format.value) return null;

  const { takesVersion, takesLayer, extension } = format.value;
  const query = {
    format: format.value.name,
    version: (takesVersion && version.value) || undefined,
    layer: takesLayer ? layer.value : undefined,
  };
  const file = `${name}.${extension}`;
  const url = session.api.exportUrl(name, query).href;
  const run = async () => download(await session.api.exportMap(name, query), file);

  return (
    <Dialog title="Export" action={{ label: "Download", run }}>
      <SelectField
        label="Format"
        value={format}
        options={formats.map((option) => [option, option.label] as const)}
      />
      {takesVersion && (
        <SelectField
          label="Version"
          value={version}
          options={[["", "The current state"], ...namesOf(versions)]}
        />
      )}
      {takesLayer && <SelectField label="Layer" value={layer} options={namesOf(layers)} />}
      <Field label="Address">
        <input readOnly value={url} />
      </Field>
      <p class="muted">A build job fetches it with any member's token:</p>
      <code class="build-line">
        curl -fsS -H "Authorization: Bearer $COTILE_TOKEN" -o {quoted(file)} {quoted(url)}
      </code>
      <Problem of={error} />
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
