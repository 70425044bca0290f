// What the tests and their assertions take for granted in Node. Only the tests' bundle gets them.
export { Buffer } from 'buffer';
export const process = { env: {}, stderr: {} };
