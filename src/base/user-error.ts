/** Says, in words meant for the user, why something will not be done. */
export class UserError extends Error {}

/** For a refusal, or a failure of the system such as a full disk. Undefined for a bug. */
export function messageForUser(error: unknown): string | undefined {
  if (error instanceof UserError) return error.message;
  if (!(error instanceof Error) || !('syscall' in error)) return undefined;
  // Node's own message is like "ENOSPC: no space left on device, write".
  const reason = /^E\w+: ([^,]+)/.exec(error.message)?.[1] ?? error.message;
  return 'path' in error && error.path ? `${error.path}: ${reason}` : reason;
}
