// The limits that docs/problems.md states.
export const MAX_FILE_BYTES = 50 * 1024 * 1024;
export const FILE_TOO_LARGE = 'The file is larger than the limit of 50 MiB.';

/** Holes of a board; outlets, laptops or adaptors of a case; disks. */
export const MAX_ITEMS = 10_000;

/** Lines of output that are written without being asked for by number. */
export const MAX_LINES_UNASKED = 10n ** 9n;
export const MAX_LINES_COPIED = 10n ** 6n;
/** Lines of output that are saved where a file cannot be streamed, as in a browser. */
export const MAX_LINES_HELD = 3n * 10n ** 7n;
