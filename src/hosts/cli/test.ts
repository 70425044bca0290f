import { Command } from 'commander';
import { problemOption } from './program';
import { withSuiteOptions } from './suite-options';
import { testProgram } from './test-program';

const NOTES = `
The problem comes from the program's name, such as peg.py or laptopsE.java.
In a command, {source} is the program, {executable} a file to compile it to, and
{folder} the temporary folder that it runs in. This is not a sandbox: the program
runs with your rights.

Examples:
  stepwise test peg.py
  stepwise test laptopsH.java --out failures
  stepwise test Main.cs --problem tanoi --tests inputs
  stepwise test peg.rs --compile "rustc -O {source} -o {executable}"
  stepwise test peg.js --run "node {source}"`;

export function testCommand(): Command {
  const command = new Command('test')
    .description('judge a program, find the smallest input that breaks it, and say why')
    .argument('<program>', 'a Java, C++, Python or C# source file')
    .addOption(problemOption());
  return withSuiteOptions(command)
    .option('--out <folder>', 'save the shrunk failing input in this folder')
    .option('--keep-looking', 'then try fresh random inputs, until one fails or Ctrl-C')
    .option('--json', 'print the result as one JSON object')
    .option('--compile <command>', 'how to compile the program')
    .option('--run <command>', 'how to run the program')
    .addHelpText('after', NOTES)
    .action(testProgram);
}
