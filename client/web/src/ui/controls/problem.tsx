import { RefusalError } from "@cotile/sdk";

export function messageOf(error: unknown): string {
  if (error instanceof RefusalError) return error.plainMessage;
  return error instanceof Error ? error.message : String(error);
}

/** Shows an error or a message, if there is one. */
export function Problem({ of }: { of: unknown }) {
  if (!of) return null;
  return (
    <p class="problem" role="alert">
      {messageOf(of)}
    </p>
  );
}

export function Warnings({ warnings }: { warnings: readonly string[] }) {
  return (
    <ul class="import-warnings" aria-label="Warnings">
      {warnings.map((warning) => (
        <li key={warning} class="caution">
          {warning}
        </li>
      ))}
    </ul>
  );
}
