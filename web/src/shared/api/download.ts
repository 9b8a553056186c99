/** Hands a file to the browser's downloads. */
export function saveFile(content: Blob, name: string) {
  const url = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  // Some browsers read the address only once the person has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
