// The least that any reader in Node does: it decodes its input, and looks at each character once.
import { readFileSync } from 'node:fs';

const text = new TextDecoder().decode(readFileSync(0));
let sum = 0;
for (let at = 0; at < text.length; at++) sum = (sum + text.charCodeAt(at)) | 0;
console.log(sum);
