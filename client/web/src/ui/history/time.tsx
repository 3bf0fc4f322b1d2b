import { signal } from "@preact/signals";
import { ago, dateAndTime } from "../words";

const tickMs = 30_000;
const nowMs = signal(Date.now());
setInterval(() => (nowMs.value = Date.now()), tickMs);

/** How long ago, kept up to date, with the exact time as its tooltip. */
export function Time({ ms }: { ms: bigint }) {
  return (
    <time dateTime={new Date(Number(ms)).toISOString()} title={dateAndTime(ms)}>
      {ago(ms, nowMs.value)}
    </time>
  );
}
