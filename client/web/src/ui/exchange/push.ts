import { type PushSide, RefusalError, UnreachableError } from "@cotile/sdk";
import { type PushReport_File, PushReport_File_State as State } from "@cotile/sdk/messages";
import { applyPrepared } from "../../engine/merging";
import { api } from "../shell/account";
import type { Files } from "./files";
import { zipOf } from "./upload";

const roundsMax = 50;

export type FileResult = Pick<PushReport_File, "path" | "state" | "conflicts" | "messages">;

export interface Push {
  readonly project: string;
  readonly files: Files;
  readonly prefer?: PushSide;
  /** Told the share of the files that are through, from 0 to 1, whenever it is known. */
  onProgress(share: number): void;
}

/** Sends the files, and applies the changes that the server prepares from them, until none waits. */
export async function push({ project, files, prefer, onProgress }: Push): Promise<FileResult[]> {
  const { uploadBytes } = await api.limits();
  const remaining = new Map(files);
  const results = new Map<string, FileResult>();
  for (let round = 0; round < roundsMax; round++) {
    const report = await api.push(project, await zipOf(remaining, uploadBytes), prefer);
    for (const result of report.files) {
      // A file's warnings come only in the round that reads it.
      const earlier = result.state <= State.WAITING ? (results.get(result.path)?.messages ?? []) : [];
      results.set(result.path, { ...result, messages: [...new Set([...earlier, ...result.messages])] });
    }
    let through = report.files.filter(({ state }) => state !== State.WAITING).length;
    if (through === report.files.length) return [...results.values()];

    for (const step of report.steps) {
      onProgress(Math.min(through++ / report.files.length, 1));
      await applyPrepared(api, step).catch((error) => {
        if (!(error instanceof RefusalError) || error instanceof UnreachableError) throw error;
        for (const path of step.paths) {
          results.set(path, { path, state: State.FAILED, conflicts: [], messages: [error.plainMessage] });
          remaining.delete(path);
        }
      });
    }
  }
  throw new Error("The project keeps changing, so not all was pushed. Try again.");
}
