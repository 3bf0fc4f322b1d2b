// Each page is a document of its own, so the browser's history and its question before leaving just work.

/** A view of a map: its centre in cells, and its zoom. */
export interface Place {
  x: number;
  y: number;
  zoom?: number;
  /** The thread of comments that is open. */
  thread?: bigint;
}

export const listAddress = "./";

export function mapAddress(name: string, version = ""): string {
  return `maps/${encodeURIComponent(name)}${version && `?version=${encodeURIComponent(version)}`}`;
}

/** Empty for the current map. */
export function versionInAddress(): string {
  return new URLSearchParams(location.search).get("version") ?? "";
}

/** The kinds of link that carry a secret in their fragment, as in "#invite=CODE". */
const secretKinds = ["invite", "signin", "token"] as const;

export interface Secret {
  kind: (typeof secretKinds)[number];
  value: string;
}

export function secretLink({ kind, value }: Secret): string {
  return new URL(`#${kind}=${value}`, document.baseURI).href;
}

export function secretIn(link: string): Secret | undefined {
  const parameters = fragmentOf(link);
  for (const kind of secretKinds) {
    const value = parameters.get(kind)?.trim();
    if (value) return { kind, value };
  }
  return undefined;
}

/** The map that the address names, or undefined on the list of maps. */
export function mapInAddress(): string | undefined {
  const path = location.pathname.slice(new URL(document.baseURI).pathname.length);
  const name = /^maps\/([^/]+)\/?$/.exec(path)?.[1];
  try {
    return name && decodeURIComponent(name);
  } catch {
    return name; // A stray "%". No map has such a name, and the server will say so.
  }
}

export function showMapInAddress(name: string) {
  history.replaceState(null, "", mapAddress(name, versionInAddress()) + location.hash);
}

// The fragment is never sent to a server or a proxy. A "+" in it is a plus, as tokens may hold one.
function fragmentOf(link: string): URLSearchParams {
  return new URLSearchParams(/#(.*)/.exec(link)?.[1]?.replaceAll("+", "%2B"));
}

function setFragment(text: string) {
  const url = new URL(location.href);
  url.hash = text;
  history.replaceState(null, "", url);
}

/** A secret left in the address could be bookmarked, or passed on with the link. */
export function removeSecretFromAddress() {
  const place = placeInAddress();
  setFragment(place ? fragmentFor(place) : "");
}

export function placeInAddress(): Place | undefined {
  const fragment = fragmentOf(location.href);
  const [x, y, zoom] = (fragment.get("at") ?? "").split(",").map(Number.parseFloat);
  if (x === undefined || y === undefined || !Number.isFinite(x + y)) return undefined;
  const thread = fragment.get("thread") ?? "";
  return {
    x,
    y,
    zoom: zoom !== undefined && zoom > 0 && Number.isFinite(zoom) ? zoom : undefined,
    thread: /^\d+$/.test(thread) ? BigInt(thread) : undefined,
  };
}

export function showPlaceInAddress(place: Place) {
  setFragment(fragmentFor(place));
}

function fragmentFor({ x, y, zoom, thread }: Place): string {
  const centre = `at=${Number(x.toFixed(2))},${Number(y.toFixed(2))}`;
  const view = zoom === undefined ? centre : `${centre},${Number(zoom.toPrecision(4))}`;
  return thread === undefined ? view : `${view}&thread=${thread}`;
}

export function placeAddress(name: string, place: Place | undefined): string {
  return place ? `${mapAddress(name)}#${fragmentFor(place)}` : mapAddress(name);
}
