// Unanswered edits in IndexedDB, with a row for each edit so that a stroke writes only itself.

import type { Unsent } from "@cotile/sdk";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

type Header = Omit<Unsent, "edits">;

interface Schema extends DBSchema {
  outboxes: { key: string; value: Header };
  edits: { key: [client: string, ticket: number]; value: Unsent["edits"][number] };
}

export class OutboxStore {
  /** For each client, the tickets of the rows that it has. */
  readonly #stored = new Map<string, ReadonlySet<number>>();

  /** Rejects if the browser denies it. */
  static async open(): Promise<OutboxStore> {
    const upgrade = (database: IDBPDatabase<Schema>) => {
      database.createObjectStore("outboxes", { keyPath: "client" });
      database.createObjectStore("edits");
    };
    return new OutboxStore(await openDB<Schema>("cotile", 1, { upgrade }));
  }

  private constructor(private readonly database: IDBPDatabase<Schema>) {}

  list(): Promise<Header[]> {
    return this.database.getAll("outboxes");
  }

  async read(client: string): Promise<Unsent | undefined> {
    const transaction = this.database.transaction(["outboxes", "edits"]);
    const [header, edits] = await Promise.all([
      transaction.objectStore("outboxes").get(client),
      transaction.objectStore("edits").getAll(rowsOf(client)),
    ]);
    return header && { ...header, edits };
  }

  /** In one transaction, because the edits' numbers follow from the header's. */
  async write({ edits, ...header }: Unsent): Promise<void> {
    const { client } = header;
    const transaction = this.database.transaction(["outboxes", "edits"], "readwrite");
    const [outboxes, rows] = [transaction.objectStore("outboxes"), transaction.objectStore("edits")];
    const before = this.#stored.get(client);
    const tickets = new Set(edits.map(({ ticket }) => ticket));
    this.#stored.set(client, tickets);
    const requests = [
      edits.length > 0 ? outboxes.put(header) : outboxes.delete(client),
      before ? undefined : rows.delete(rowsOf(client)),
      ...[...(before ?? [])]
        .filter((ticket) => !tickets.has(ticket))
        .map((ticket) => rows.delete([client, ticket])),
      ...edits
        .filter(({ ticket }) => !before?.has(ticket))
        .map((edit) => rows.put(edit, [client, edit.ticket])),
    ];
    transaction.commit();
    try {
      await Promise.all([...requests, transaction.done]);
    } catch (error) {
      this.rewriteNextTime(client);
      throw error;
    }
  }

  /** For when the rows may not be as this tab left them. */
  rewriteNextTime(client: string): void {
    this.#stored.delete(client);
  }
}

function rowsOf(client: string): IDBKeyRange {
  return IDBKeyRange.bound([client, 0], [client, Number.MAX_SAFE_INTEGER]);
}
