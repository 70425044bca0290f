import assert from 'node:assert/strict';
import { formatApi } from '../../../src/language/format-api';

describe('a format in the editor', () => {
  const source = 'INT(1, 9, n) NEWLINE\nREP(n, SPACE) INT(0, n, x) END NEWLINE';
  const marked = (text, remark) => remark && text.slice(remark.start, remark.end);

  for (const [name, text] of Object.entries({
    clean: '3\n1 2 77\n',
    'with CRLF': '3\r\n1 2 77\r\n',
    'with extra blanks': '\n3 \n  1\t2   77',
  })) {
    it(`marks the wrong value, and describes the one pointed at, in an input that is ${name}`, async () => {
      const input = new Blob([text]);
      assert.equal(marked(text, await formatApi.checkInput({ sources: [source], input })), '77');
      const value = await formatApi.describeValue({ source, input, offset: text.indexOf('2') });
      assert.deepEqual(
        [marked(text, value), value.message],
        ['2', 'x (item 2): a whole number from 0 to 3'],
      );
      assert.equal(
        await formatApi.checkInput({
          sources: [source],
          input: new Blob([text.replace('77', '3')]),
        }),
        undefined,
      );
    });
  }

  it('blames the format, and no input, for its own mistakes', async () => {
    assert.equal(formatApi.checkFormat(source), undefined);
    assert.equal(formatApi.checkFormat('INT(1, 9').isCertain, true);
    assert.match(formatApi.checkFormat('INT(1, m) NEWLINE').message, /\bm\b/);
    assert.equal(
      await formatApi.checkInput({ sources: ['INT(1, 9'], input: new Blob(['x']) }),
      undefined,
    );
  });
});
