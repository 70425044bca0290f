import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { eventually } from '../support/eventually';
import { BROWSERS, folder, pageOf, Reader, written } from './support';

const DESKTOP = { width: 1360, height: 768 };

describe('the offline page', () => {
  it('is one file of under 700 KB, with a full-size case in it too', () => {
    assert.ok(fs.statSync(new URL(pageOf('examples/full-size.laptops'))).size < 700_000);
  });

  it('is not written over its own input, nor for an input with an error', () => {
    const input = written('wrong.peg', '2\noo-\n');
    assert.throws(() => pageOf(input), /wrong\.peg:1:1: error/);
    assert.ok(!fs.existsSync(`${input}.html`));
    fs.linkSync(written('twin.peg', '1\noo-\n'), path.join(folder, 'twin.peg.html'));
    assert.throws(() => pageOf(path.join(folder, 'twin.peg')), /is the input itself/);
  });
});

for (const [name, { launch, theme, isThere }] of Object.entries(BROWSERS)) {
  (isThere ? describe : describe.skip)(`the offline page in ${name}`, function () {
    this.timeout(120_000);
    let browser, page, reader, samples, faults, blockedAddress;

    before(async () => {
      samples = pageOf();
      browser = await launch();
    });
    after(() => browser?.close());

    beforeEach(async () => {
      page = await browser.newPage();
      await page.setViewport(DESKTOP);
      reader = new Reader(page);
      faults = [];
      page.on('pageerror', (error) => faults.push(error.message));
    });
    afterEach(async () => {
      await page.close();
      assert.deepEqual(
        faults.filter((message) => !(blockedAddress && message.includes(blockedAddress))),
        [],
      );
    });

    it('starts on the samples, with four modes for each, in the system theme, and passes axe-core', async () => {
      await page.goto(samples);
      await reader.shows('body', theme, 'className');
      const answers = ['2 pegs left · 3 jumps', '0 of 3 laptops without power', '2 moves'];
      for (const [index, answer] of answers.entries()) {
        await page.select('[aria-label="Input shown"]', String(index));
        await reader.answers(answer);
        for (const mode of ['Learn', 'Edit', 'Try it', 'Watch']) {
          await reader.click(mode);
          if (mode === 'Learn')
            await page.waitForSelector('.pseudocode').then(() => reader.click('Step forward'));
          await page.waitForSelector(mode === 'Learn' ? '[aria-current=step]' : 'svg.picture');
          await reader.shows('.switch [aria-pressed=true]', mode);
        }
      }
      assert.deepEqual(await reader.violations(), []);
    });

    it('follows typing, mends an error, and has one Undo for the text and the picture', async () => {
      await page.goto(pageOf(written('one.peg', '1\r\noo----------\r\n')));
      await reader.answers('1 peg left · 1 jump');
      await page.focus('textarea');
      await reader.shortcut('End');
      await page.keyboard.type('-oo-oo-oo---');
      await reader.shows('.diagnostics', /Line 3: Left over/);
      await reader.click('Change the count to 2');
      await reader.holds('2\noo----------\n-oo-oo-oo---');

      await reader.click('Edit');
      await (await page.waitForSelector('.picture .target')).click();
      await reader.holds('2\n-o----------\n-oo-oo-oo---');
      await reader.answers('1 peg left · 0 jumps');
      await reader.shortcut('z');
      await reader.holds('2\noo----------\n-oo-oo-oo---');
      await page.focus('textarea');
      await reader.shortcut('z');
      await reader.holds('1\noo----------\n-oo-oo-oo---');
      await reader.click('Redo edit');
      await reader.holds('2\noo----------\n-oo-oo-oo---');
    });

    it('opens a chosen file and a dropped one, and tells the problem from the text', async () => {
      await page.goto(samples);
      await reader.answers('2 pegs left · 3 jumps');
      const utf16 = written('notes.txt', Buffer.from('\ufeff3\r\n2\r\n3\r\n1\r\n', 'utf16le'));
      await (await page.$('input[type=file]')).uploadFile(utf16);
      await reader.answers('4 moves');
      await page.evaluate(`{
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(['1\\n1\\nA\\n1\\nB\\n1\\nA B\\n'], 'venue.laptops'));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      }`);
      await reader.answers('1 of 1 laptop without power');
      await reader.shows('[aria-label="Input shown"]', /sample\.tanoinotes\.txtvenue\.laptops$/);
      await page.evaluate(`{
        const dataTransfer = new DataTransfer();
        dataTransfer.setData('text/plain', '1\\noo----------');
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      }`);
      await reader.answers('1 peg left · 1 jump');
    });

    it('puts the moment and an edited input into its address, which shows the same again', async () => {
      await page.goto(`${samples}#v=1&input=sample.laptops&case=2&mode=learn&step=11`);
      await reader.isAt('11');
      await page.focus('textarea');
      await reader.shortcut('End');
      await page.keyboard.press('Backspace');
      await page.keyboard.press('Backspace');
      await page.keyboard.type('A');
      await reader.click('Step forward');
      await reader.isAt('12');
      const address = await eventually(async () => {
        const href = await page.evaluate('location.href');
        assert.match(href, /case=2&mode=learn&step=12&problem=laptops&text=.*X\+A$/);
        return href;
      });

      await page.goto('about:blank');
      await page.goto(address);
      await reader.isAt('12');
      await reader.holds(/X A$/);
      await reader.shows('.switch [aria-pressed=true]', 'Learn');
      await page.evaluate("location.hash = '#v=1&input=sample.tanoi&case=x&mode=x&step=99'");
      await reader.says('Disk 1 goes from peg 1 to peg 3, its final place');
    });

    /** Gives the address once it holds `expected`, and opens it in a new tab, as its receiver would. */
    async function received(expected) {
      const address = await eventually(async () => {
        const href = await page.evaluate('location.href');
        assert.match(href, expected);
        return href;
      });
      await page.close();
      page = await browser.newPage();
      await page.setViewport(DESKTOP);
      page.on('pageerror', (error) => faults.push(error.message));
      reader = new Reader(page);
      await page.goto(address);
    }

    it('keeps edits of any length through a reload, and says when a link cannot hold one', async () => {
      await page.goto(samples);
      await reader.holds(/^5\n/);
      await page.focus('textarea');
      await reader.shortcut('End');
      await page.keyboard.type('mine');
      // More than session storage or an address would take.
      const long = written('long.peg', `1000000\n${'oo-oo-------\n'.repeat(1e6)}`);
      await (await page.$('input[type=file]')).uploadFile(long);
      await reader.answers('2 pegs left · 2 jumps');
      await reader.click('Step forward', 'Copy link');
      await reader.shows('.notice', /too long for a link.*Download the input/);
      await reader.isSafeToLeave();

      await page.reload();
      await reader.shows('.titles', /case 1 of 1,000,000/);
      await reader.isAt('1');
      await page.evaluate("location.hash = '#v=1&input=sample.peg'");
      await reader.holds(/---\n$/);
      await reader.shows('[aria-label="Input shown"]', /long\.pegsample-2\.peg$/);
      await page.select('[aria-label="Input shown"]', '4');
      await reader.holds(/mine$/);
      await page.select('[aria-label="Input shown"]', '3');
      await received(/long.peg.*lacks=input/);
      await reader.shows('.notice', /too long for a link and is not shown here/);
    });

    it('keeps an edit in a frame when the page around it is reloaded', async () => {
      const frame = `<iframe src="${path.basename(samples)}#v=1&step=1" width="1300" height="600">`;
      const inner = async () =>
        new Reader(page, await (await page.waitForSelector('iframe')).contentFrame());
      await page.goto(pathToFileURL(written('lesson.html', frame)).href);
      reader = await inner();
      await reader.isAt('1');
      await reader.click('Edit');
      await (await reader.frame.waitForSelector('.picture .target')).click();
      await reader.holds(/^5\no-ooo/);
      await reader.isSafeToLeave();
      await page.reload();
      await (await inner()).holds(/^5\no-ooo/);
    });

    it('keeps the input text, whatever it holds, and can reach no server', async () => {
      const hostile = '</script><script>document.title="run"</script><!--$&';
      await page.goto(pageOf(written('a&b.laptops', `1\n1\n${hostile}\n1\n${hostile}\n1\nA B\n`)));
      await reader.answers('0 of 1 laptop without power');
      await reader.holds(`1\n1\n${hostile}\n1\n${hostile}\n1\nA B\n`);
      assert.equal(await page.title(), 'a&b.laptops · Stepwise');

      let requests = 0;
      const server = http.createServer((_, response) => response.end(String(++requests)));
      await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
      // Firefox reports the refusal as an error, at a moment of its own.
      blockedAddress = `http://127.0.0.1:${server.address().port}/`;
      const fetching = `fetch('${blockedAddress}', { mode: 'no-cors' }).then(() => 'reached', () => 'blocked')`;
      const outcome = await page.evaluate(fetching).finally(() => server.close());
      assert.deepEqual([outcome, requests], ['blocked', 0]);
    });

    it('presents in large type, and steps with the keys of a clicker', async () => {
      await page.goto(samples);
      await reader.answers('2 pegs left · 3 jumps');
      const height = () => page.$eval('h1', (heading) => heading.getBoundingClientRect().height);
      const usual = await height();
      await reader.click('Present');
      await eventually(async () => assert.ok((await height()) > 1.15 * usual));
      await page.focus('[aria-label=Speed]');
      for (const key of ['PageDown', 'PageDown', 'PageUp']) await page.keyboard.press(key);
      await reader.isAt('1');
      const play = await (await reader.button('Play')).boundingBox();
      assert.ok(play.y + play.height <= (await page.evaluate('innerHeight')));
    });

    // What follows depends on no browser's ways, or needs Chromium's own protocol.
    if (name !== 'Chromium') return;

    it("links to Learn's switches, and to the first input where a link names none", async () => {
      await page.goto(`${samples}#v=1&mode=learn&step=50&memo=off&predict=on`);
      await reader.shows('.pseudocode h2', 'Search without a memo');
      await reader.answers('Work out the answer');
      await reader.click('Step back');
      await eventually(async () =>
        assert.match(await page.evaluate('location.hash'), /&step=49&predict=on&memo=off$/),
      );
    });

    it('takes Undo in Predict for a step back, and leaves the last edit alone', async () => {
      await page.goto(
        `${samples}#v=1&input=sample.peg&mode=learn&step=2&predict=on&problem=peg&text=1%0A-oo-o`,
      );
      await reader.click('Step forward', 'Holes 3–5');
      await reader.isAt('3');
      await reader.shortcut('z');
      await reader.isAt('2');
      await reader.click('Step back');
      await reader.isAt('1');
      await reader.holds('1\n-oo-o');
    });

    it('links to the moves of Try it, to a view, and to an open question', async () => {
      await page.goto(`${samples}#v=1&input=sample.tanoi&mode=try`);
      await reader.button('Hint');
      for (const key of '12') await page.keyboard.press(key);
      const disks = () =>
        page.$$eval('.picture .disk text', (all) =>
          all.map((disk) => `${disk.textContent} ${disk.getAttribute('x')}`).sort(),
        );
      await eventually(async () =>
        assert.notEqual(...(await disks()).map((disk) => disk.split(' ').at(-1))),
      );
      await received(/details=[\w-]{70}/);
      await eventually(async () =>
        assert.notEqual(...(await disks()).map((disk) => disk.split(' ').at(-1))),
      );

      await page.select('[aria-label="Input shown"]', '1');
      await reader.click('Flow network');
      await received(/sample.laptops.*details=/);
      await reader.shows('[aria-label=View] [aria-pressed=true]', 'Flow network');

      await page.evaluate("location.hash = '#v=1&mode=learn&step=2&predict=on'");
      await reader.isAt('2');
      await reader.click('Step forward');
      await received(/ask=on/);
      await reader.says(/^Where can a peg jump/);
    });

    it('seeks among 999 disks and plays a full-size laptops case, with the solving in a worker', async () => {
      await page.goto(pageOf('examples/999-disks.tanoi'));
      await reader.answers(/× 10.*moves/);
      await page.focus('[aria-label="Go to step"]');
      await page.keyboard.type('10^250\n');
      await reader.says(/^Disk \d+ goes from/);
      // The scrubber never rests, as it moves again as soon as it has been rendered.
      const drawn = await page.$eval('.scrubber', async (slider) => {
        const sentences = new Set();
        for (let stop = 1; sentences.size < 4 && stop < 5000; stop++) {
          sentences.add(document.querySelector('.sentence').textContent);
          slider.value = String(5000 + stop);
          slider.dispatchEvent(new Event('input'));
          await new Promise((resolve) => setTimeout(resolve));
        }
        return sentences.size;
      });
      assert.equal(drawn, 4);
      await page.goto(pageOf('examples/full-size.laptops'));
      await reader.answers(/of 500 laptops without power/);
      await reader.click('Go to end');
      await reader.says(/must go without|without power/);
    });

    it('follows a link, though it writes its own address before it hears of that', async () => {
      await page.goto(samples);
      await reader.answers('2 pegs left · 3 jumps');
      await page.evaluate(
        "location.hash = '#v=1&input=sample.tanoi'; history.replaceState(null, '', '#v=1&input=sample.peg')",
      );
      await reader.answers('2 moves');
    });

    it('links to an input that is too long for an address unless it is deflated', async () => {
      const text = `400\n${Array.from(
        { length: 400 },
        (_, at) => `${(at * 37).toString(2).padStart(14, '0').slice(-12)}\n`,
      )
        .join('')
        .replaceAll('0', '-')
        .replaceAll('1', 'o')}`;
      await page.goto(samples);
      await reader.answers('2 pegs left · 3 jumps');
      await (await page.$('input[type=file]')).uploadFile(written('shared.peg', text));
      await received(/shared.peg.*deflated=[\w-]{100,2000}$/);
      await reader.holds(text);
    });

    it('is used by touch at the width of a phone, with nothing off its side', async () => {
      await page.setViewport({ width: 360, height: 680, hasTouch: true, isMobile: true });
      await page.goto(samples);
      await (await reader.button('Step forward')).tap();
      await reader.isAt('1');
      await (await reader.button('Text')).tap();
      await reader.holds(/^5\n/);
      assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 360);
      assert.deepEqual(await reader.violations(), []);

      await page.goto('about:blank');
      await page.goto(`${samples}#v=1&input=sample.laptops&mode=learn&step=999`);
      await reader.shows('[aria-current=step]', /^answer/);
      for (const selector of ['[aria-current=step]', '.queued li']) {
        const isSeen = (element) => {
          // The drawing has the room, and the queue follows below it.
          if (element.matches('.queued li')) element.scrollIntoView({ block: 'center' });
          const { x, y, height } = element.getBoundingClientRect();
          return document.elementFromPoint(x + 5, y + height / 2) === element;
        };
        await eventually(async () => assert.ok(await page.$eval(selector, isSeen), selector));
      }
      assert.deepEqual(await reader.violations(), []);
    });

    it('shows the link in a frame that may not use the clipboard', async () => {
      const frame = `<iframe src="${path.basename(samples)}" allow="clipboard-write 'none'" width="900" height="600">`;
      await page.goto(pathToFileURL(written('strict.html', frame)).href);
      const inner = new Reader(page, await (await page.waitForSelector('iframe')).contentFrame());
      await inner.click('Step forward', 'Copy link');
      await inner.shows('.notice input', /samples\.html#v=1.*step=1$/, 'value');
      assert.deepEqual(await inner.violations(), []);
    });

    it('takes a pasted input, and downloads it and a range of a long output', async () => {
      const downloadPath = fs.mkdtempSync(path.join(folder, 'downloads-'));
      const session = await browser.target().createCDPSession();
      await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath });
      const saved = (file, text) =>
        eventually(() =>
          assert.equal(fs.readFileSync(path.join(downloadPath, file), 'utf8'), text),
        );
      const sorted = [40, ...Array.from({ length: 40 }, (_, at) => at + 1), ''].join('\n');

      await page.goto(samples);
      await reader.answers('2 pegs left · 3 jumps');
      await page.evaluate(`{
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', ${JSON.stringify(sorted)});
        document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      }`);
      await reader.answers('1,099,511,627,775 moves');
      await reader.click('Download input', 'Save output');
      await saved('pasted.tanoi', sorted);
      await (await page.waitForSelector('dialog input')).click({ count: 3 });
      await page.keyboard.type('2^39\n');
      await saved('pasted.tanoi.move-2^39.out', '1,3\n');

      await page.$eval('textarea', (area) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', '1\noo----------\n');
        area.select();
        area.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      });
      await reader.answers('1 peg left · 1 jump');
      await reader.click('Download input');
      await saved('pasted.peg', '1\noo----------\n');
    });
  });
}
