export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function dimensions(size: { width: number; height: number } | undefined): string {
  return size ? `${size.width}\u00a0×\u00a0${size.height}` : "";
}

export function byteSize(bytes: number): string {
  if (bytes < 2 ** 20) return `${Math.ceil(bytes / 2 ** 10)}\u00a0kB`;
  return `${Number((bytes / 2 ** 20).toFixed(1))}\u00a0MB`;
}

const relativeTime = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const unitsMs = [
  ["year", 31_536_000_000],
  ["month", 2_592_000_000],
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

export function dateAndTime(timeMs: bigint): string {
  return new Date(Number(timeMs)).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
}

export function ago(timeMs: bigint, nowMs = Date.now()): string {
  const ageMs = nowMs - Number(timeMs);
  for (const [unit, unitMs] of unitsMs) {
    if (ageMs >= unitMs) return relativeTime.format(-Math.floor(ageMs / unitMs), unit);
  }
  return "just now";
}

/** Trimmed, and without the empty ones. */
export function linesOf(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}
