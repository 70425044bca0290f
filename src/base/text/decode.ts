import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** UTF-8, or whichever Unicode encoding a byte-order mark names. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
