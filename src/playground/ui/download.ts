import { h } from './dom.ts';

/** Some browsers read the address well after the click. */
const ADDRESS_LIFETIME = 60_000;

/** Offers `content` to the user as a file. */
export function download(name: string, content: string | Uint8Array, type = 'application/octet-stream'): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  h('a', { href, download: name }).click();
  setTimeout((): void => URL.revokeObjectURL(href), ADDRESS_LIFETIME);
}
