import type { PushSide } from "@cotile/sdk";
import { PushReport_File_State as State } from "@cotile/sdk/messages";
import type { ComponentChildren } from "preact";
import { useAttempt } from "../controls/attempt";
import { Button } from "../controls/buttons";
import { closeDialog, Dialog } from "../controls/dialog";
import { Problem } from "../controls/problem";
import { counted } from "../words";
import type { FileResult } from "./push";

interface Props {
  project: string;
  results: readonly FileResult[];
  /** Pushes again, with this side winning each conflict. */
  onPrefer: (side: PushSide) => Promise<void>;
  children: ComponentChildren;
}

export function PushResults({ project, results, onPrefer, children }: Props) {
  const { attempt, problem, busy } = useAttempt();
  const inState = (wanted: State) => results.filter(({ state }) => state === wanted);
  const [done, conflicting] = [inState(State.DONE), inState(State.CONFLICT)];
  return (
    <Dialog title={`Pushed to ${project.slice(0, -1)}`}>
      <p role="status">
        {results.length === 0
          ? "There was nothing new to push."
          : `${done.length} of ${counted(results.length, "file")} went through.`}
      </p>
      <FileList title="Not pushed" tone="problem" files={inState(State.FAILED)} />
      <FileList title="Changed on both sides" tone="caution" files={conflicting} />
      {conflicting.length > 0 && (
        <>
          <p class="muted">
            These are left as they were. Choose which side wins. A file that has never been in step with this
            folder wins or loses as a whole.
          </p>
          <div class="columns">
            <Button
              label="Keep the project's"
              disabled={busy}
              onClick={() => attempt(() => onPrefer("server"))}
            />
            <Button
              label="Take the folder's"
              disabled={busy}
              onClick={() => attempt(() => onPrefer("local"))}
            />
          </div>
        </>
      )}
      <FileList title="Warnings" tone="caution" files={done.filter(({ messages }) => messages.length > 0)} />
      {children}
      <Problem of={problem} />
      <Button label="Done" tone="primary" onClick={closeDialog} />
    </Dialog>
  );
}

function FileList({ title, tone, files }: { title: string; tone: string; files: readonly FileResult[] }) {
  if (files.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ul class="import-warnings" aria-label={title}>
        {files.map(({ path, conflicts, messages }) => (
          <li key={path} class={tone}>
            <strong>{path}</strong>
            {[...conflicts.map(({ message }) => message), ...messages].map((message) => (
              <p key={message}>{message}</p>
            ))}
          </li>
        ))}
      </ul>
    </>
  );
}
