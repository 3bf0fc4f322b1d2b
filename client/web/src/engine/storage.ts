// A browser may deny a page its storage, or run out of it. The editor then only forgets more.

type Area = "localStorage" | "sessionStorage";

export function recall(key: string, area: Area = "localStorage"): string | undefined {
  return unlessDenied(() => window[area].getItem(key) ?? undefined);
}

/** Returns whether the value was stored. If not, no older one stays in its place. */
export function remember(key: string, value: string): boolean {
  unlessDenied(() => localStorage.setItem(key, value));
  if (recall(key) === value) return true;
  forget(key);
  return false;
}

export function forget(key: string, area: Area = "localStorage"): void {
  unlessDenied(() => window[area].removeItem(key));
}

/** To the other tabs of this server. */
export function openChannel(name: string): BroadcastChannel | undefined {
  return unlessDenied(() => new BroadcastChannel(name));
}

function unlessDenied<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
