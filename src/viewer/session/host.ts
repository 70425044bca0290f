import type { Snapshot } from '../../language/snapshot';
import type { RangedEdit } from '../../language/summary';
import type { Range } from '../../base/text/lines';
import type { CallOptions } from '../../base/rpc/api';
import type { Requests } from './requests';

/** The document behind a preview, and what is around it: VS Code, or the offline page. */
export interface PreviewHost {
  readonly name: string;
  /** The text as it is now; undefined once it is no input. */
  snapshot(): Snapshot | undefined;
  /** Starts again a reading that was cancelled or that failed. */
  retry(): void;
  /** Edits the text as it is now. Resolves to whether nothing else changed it meanwhile. */
  applyEdits(edits: readonly RangedEdit[]): Promise<boolean>;
  runInText(command: Requests['inText']): Promise<void>;
  /** Takes the text's cursor to a case, unless it is there already. The focus stays where it is. */
  moveCursorTo(range: Range): void;
  /** Selects a range of the text, and gives that the focus. */
  showText(range: Range): Promise<void>;
  run(command: Requests['run']): Promise<void>;
  saveSvg(svg: string): Promise<void>;
  withProgress<Result>(
    title: string,
    work: (options: Required<Omit<CallOptions, 'onEvent'>>) => Promise<Result>,
  ): Promise<Result>;
  /** Tells the user of a refusal or a bug. */
  showFailure(error: unknown): void;
  /** Keeps the evidence of a bug that the picture itself shows. */
  logBug(error: Error): void;
}
