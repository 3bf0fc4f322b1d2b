// The browser reads the file some time after the click, and does not say when.
const patienceMs = 60_000;

export function download(content: Blob, name: string) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), patienceMs);
}
