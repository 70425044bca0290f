import path from 'node:path';
import { UserError } from '../../../base/user-error';
import type { CustomCommands, SOURCE_EXTENSIONS } from '../../options';
import { cpp } from './cpp';
import { csharp } from './csharp';
import { custom } from './custom';
import { java } from './java';
import { python } from './python';
import type { Toolchain } from './toolchain';

const TOOLCHAINS: Record<string, Toolchain | undefined> = {
  py: python,
  java,
  cpp,
  cc: cpp,
  cxx: cpp,
  cs: csharp,
} satisfies Record<(typeof SOURCE_EXTENSIONS)[number], Toolchain>;

export function toolchainFor(file: string, commands: CustomCommands): Toolchain {
  if (commands.compile || commands.run) return custom(commands);
  const toolchain = TOOLCHAINS[path.extname(file).slice(1).toLowerCase()];
  if (toolchain) return toolchain;
  throw new UserError(
    `${path.basename(file)} is not Java, C++, Python or C#. Say how to run it, with the setting ` +
      'stepwise.judge.commands in VS Code, or with --compile and --run on the command line.',
  );
}
