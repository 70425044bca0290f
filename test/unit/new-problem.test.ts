import assert from 'node:assert/strict';
import manifest from '../../package.json';
import { manifestFor } from '../../scripts/manifest';
import { Analysis } from '../../src/language/analysis';
import { validate } from '../../src/language/validate';
import { catalog } from '../../src/problems/catalog';
import { judgings, problems } from './support/built-in';
import { eventually } from '../support/eventually';
import { PreviewBench } from './support/preview';
import { format, placed } from './support/reading';
import { toy, toyInfo } from './support/toy-problem';

describe('the manifest and the registries', () => {
  it('list the same problems; `npm run manifest` brings package.json up to date', () => {
    assert.deepEqual(manifest, manifestFor(catalog, manifest));
    const ids = catalog.map(({ id }) => id);
    assert.deepEqual(
      [problems.map(({ id }) => id), judgings.map(({ problem }) => problem.id)],
      [ids, ids],
    );
  });
});

describe('a fourth problem, with answers that are negative, large or words', () => {
  it('is read, answered, formatted and validated by what is there', () => {
    const text = `Input:\r\n${toy.sample.replaceAll(' ', '\t ').replaceAll('\n', '\r\n')}`;
    const analysis = new Analysis(toy, text);
    assert.deepEqual(placed(text, analysis.diagnostics), ['1:1 warning title']);
    assert.equal(
      Buffer.concat([...analysis.output().chunks('lf')]).toString(),
      '-2\nnothing\n70001\n',
    );
    assert.equal(format(analysis), `Input:\n${toy.sample}`);
    assert.deepEqual(validate(toy, Buffer.from(toy.sample)).violations, []);
  });

  it('is served to a picture, and follows an edit', async () => {
    const bench = new PreviewBench(toy, toy.sample);
    bench.edit([{ start: 2, end: 3, text: '-9' }]);
    await eventually(() => assert.equal(bench.events.at(-1)?.document.cases, 3));
    const snapshot = bench.snapshot.id;
    const rows = await bench.webview.call('rows', { snapshot, first: 0, count: 3 });
    assert.deepEqual(
      rows.map(({ answer }) => answer),
      ['makes -14', 'makes nothing', 'makes 70001'],
    );
    const request = { snapshot, index: 0, name: 'solution', replay: false, step: '1', count: 9 };
    assert.deepEqual(await bench.webview.call('page', request), { position: [-9], moves: [-5] });
  });

  it('gets its language, its picture, its beaker and its activation from one line', () => {
    const { contributes, activationEvents } = manifestFor([...catalog, toyInfo], manifest);
    assert.deepEqual(contributes.languages.at(catalog.length), {
      id: 'stepwise-sums',
      aliases: ['Sums'],
      extensions: ['.sums'],
    });
    assert.deepEqual(contributes.customEditors[0].selector.at(-1), { filenamePattern: '*.sums' });
    assert.match(activationEvents.join(), /onLanguage:stepwise-sums,.*sums,Sums\}/);
    const beaker = contributes.menus['editor/title'].find(
      ({ command }) => command === 'stepwise.testProgram',
    );
    assert.match('Sums_v2.py', new RegExp(/=~ \/(\S+)\/i/.exec(beaker.when)[1], 'i'));
  });
});
