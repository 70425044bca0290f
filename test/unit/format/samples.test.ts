// Every handout here is made up.
import assert from 'node:assert/strict';
import * as reader from '../../../src/format/handout/samples';
import { plainText } from '../../../src/format/handout/text';

const samplesIn = (text) => reader.samplesIn(plainText(text)).samples;

describe('pasted samples', () => {
  const samples = [
    { input: '2\n 1 2\n', output: '3\n' },
    { input: 'the input\n', output: '0\n' },
  ];
  const prose = 'A made-up handout.\nInput\nOne line.\nOutput\nA number.\n';
  const headings = {
    plain: ['Input', 'Output'],
    Kattis: ['Sample Input 1', 'Sample Output 1'],
    AtCoder: ['Sample Input 1Copy\nCopy', 'Sample Output 1 Copy\nCopy'],
    HackerRank: ['Sample Input 0', 'Sample Output 0'],
    Codeforces: ['inputCopy', 'outputCopy'],
    Markdown: ['### Example input:', '**Expected output**'],
  };
  for (const [name, [input, output]] of Object.entries(headings)) {
    it(`are found under ${name} headings, with either line end`, () => {
      const text = samples
        .map((each) => `${input}\n\n${each.input}\n${output}\n${each.output}`)
        .join('');
      const title = /sample|example/i.test(input) ? '' : 'Examples\n';
      assert.deepEqual(samplesIn(`${prose}${title}${text}`), samples);
      assert.deepEqual(samplesIn(text.replaceAll('\n', '\r\n').trimEnd()), samples);
    });
  }

  it('leave out the prose of a whole handout', () => {
    const [one, two] = samples.map(({ input, output }) => `Input\n${input}Output\n${output}`);
    for (const text of [
      `${prose}Examples\n${one}${two}Note\nIt adds them.`,
      `${prose}## Example 1\n${one}**Explanation:** It adds them.\n\n## Example 2\n${two}\nConstraints:\nn < 9`,
      `${prose}Sample ${one}Explanation 1\nIt adds them.\nSample ${two}`,
      `${prose}For example:\n${one}\nFor example:\n${two}\nSCORING:\nAll or nothing.`,
      `${prose}Sample ${one}\nThe sum of 1 and 2 is 3.\nSample ${two}EXPLANATION\nNone.`,
      `${prose}Examples\nHere are two.\n${one}${two}`,
      `${one}Example 2\n${two}`,
      `\`\`\`\n${one}\`\`\`\nAnd then:\n\`\`\`\n${two}\`\`\``,
      `${one}${two}`.replace(
        /^((?:In|Out)put)\n([^]*?)(?=^Input|^Output|(?![^]))/gm,
        '$1\n\n```text\n$2```\n',
      ),
    ])
      assert.deepEqual(samplesIn(text), samples);
  });

  it('keep data that looks like prose or a title', () => {
    for (const sample of [
      { input: '1\nexample\n', output: 'Notes: 3\nexample\n' },
      { input: 'Example\n', output: 'Coins: 2\nNotes: 3\n' },
      { input: '~~~\n~#~\n', output: 'Note\n' },
      { input: '1\n', output: 'Case 1:\n\nThe total cost is 5.\n' },
      { input: '2\n', output: 'The first is 1.\n\nThe second one is 2.\n' },
      { input: '2\n\n1\n', output: '1\n\nno solution\n' },
    ])
      assert.deepEqual(samplesIn(`Input\n${sample.input}Output\n${sample.output}`), [sample]);
  });

  it('are refused with the cause', () => {
    assert.throws(() => samplesIn(`${prose}Sample Input 1 Sample Output 1\n1 2 3`), /side by side/);
    assert.throws(() => samplesIn('Example\nEnter a number: 4\nIts square is 16'), /shows prompts/);
    assert.throws(() => samplesIn('Input\n1\n'.repeat(200_000)), /over 1 MB/);
    assert.throws(() => samplesIn(`${prose}Example\n1 2 gives 3`), /No sample was found/);
    assert.throws(() => samplesIn('1 2\n3\n'), /under a line "Input"/);
    assert.throws(() => samplesIn('Output\n3\n'), /sample 1 has no input/);
  });

  const two = [
    { input: '2\n-1 5\n', output: '4\n' },
    { input: '1\n7\n', output: '7\n' },
  ];
  const first = 'Sample Input 1\n2\n-1 5\nSample Output 1\n4\n';
  const second = 'Sample Input 2\n1\n7\nSample Output 2\n7\n';
  for (const [name, text] of Object.entries({
    'the label of a button': (first + second).replace(/(put \d)\n/g, '$1\nCopy\n'),
    'page numbers': `${first}\nMade-up course, week 3    Page 1 of 2\n${second}\nPage 2 of 2\n`,
    'running headers': `\fAlgorithms, spring term\n${first}\n2\n\fAlgorithms, spring term\n${second}\n3\n\f`,
    'a later section': `${first}${second}\nSubmission\nHand in one file by Friday.\n`,
    'an explanation with no title': `${first}In the first sample, the two values add up to 4.\n${second}\nThere is only one\nvalue in this case.\n`,
    'a remark straight after an output': `${first}The list is -1, 5.\n${second}Warning: the input is large, so be quick to read it`,
    'a section between an input and its output':
      first.replace('5\n', '5\n\nOUTPUT FORMAT:\n\nOne line.\n\n') + second,
    'sentences for titles':
      'Given this input:\n\n```\n2\n-1 5\n```\n\nit should print:\n\n```\n4\n```\nFor the input:\n```\n1\n7\n```\nthe output is:\n```\n7\n```\n',
    'a greeting at the end': `${first}(both values)\n${second}Good luck!\n`,
    'the names of icons': (first + second).replace(/(put \d)\n/g, '$1\nsave_alt\ncontent_copy\n'),
    'answers for outputs':
      'Examples\nInput #1\n2\n-1 5\nAnswer #1\n4\nInput #2\n1\n7\nAnswer #2\n7\n',
    'longer titles': (first + second).replaceAll('Sample Output', 'Output for Sample Input'),
    'a typeset minus': (first + second).replace('-1', '\u22121'),
    'titles on the same line': 'Examples\nInput: 2\n-1 5\nOutput: 4\n\nInput: 1\n7\nOutput: 7',
    'aligned columns':
      'Sample Input 1     Sample Output 1\n2                  4\n-1 5\n\nSample Input 2     Sample Output 2\n1                  7\n7\n',
    'a Markdown table': '| Input | Output |\n| --- | --- |\n| 2<br>-1 5 | 4 |\n| 1<br>7 | 7 |\n',
    'an HTML table':
      '<h2>Samples</h2><table><tr><th>Input<th>Output<tr><td><pre>2\n&minus;1 5</pre><td><pre>4</pre><tr><td><pre>1<br>7</pre><td><pre>7\n</pre></table>',
    'HTML with buttons':
      '<div>Examples</div><div>Input<button>Copy</button></div><pre><div>2</div><div>-1 5</div></pre><div>Output</div><pre>4</pre><h3>Input</h3><pre>1\n7</pre><h3>Output</h3><pre>7</pre><p>Just so.</p>',
    LaTeX:
      '\\Examples\n\\exmp{2\n-1 5\n}{4\n}%\n\\section*{Sample Input 2}\\begin{verbatim}\n1\n7\n\\end{verbatim}\n\\section*{Sample Output 2} % its answer\n\\begin{verbatim}\n7\n\\end{verbatim}',
  }))
    it(`are taken rightly with ${name}`, () =>
      assert.deepEqual(
        samplesIn(
          (/^</.test(text) || name === 'LaTeX' || name.endsWith('table') ? '' : prose) + text,
        ),
        two,
      ));

  it('leave out running headers and page numbers where the page breaks are lost', () => {
    const header = 'Made-up course, spring term\n';
    const text = header + first.replace('\n2\n', `\n2\n1\n${header}`) + `${second}2\n`;
    assert.deepEqual(samplesIn(text), two);
  });

  it('may have an empty output', () => {
    const empty = 'Sample Input 3\n0\nSample Output 3\n';
    for (const text of [empty + second, `${empty}(no output)\n${second}`])
      assert.deepEqual(samplesIn(text), [{ input: '0\n', output: '' }, two[1]]);
    assert.equal(samplesIn(`${second}${empty}\nNote\nNothing is printed here.`)[1].output, '');
  });
});
