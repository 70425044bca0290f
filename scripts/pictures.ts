// Takes the pictures of the README and the walkthrough, from the packaged extension in a real VS Code.
import fs from 'node:fs';
import UPNG from 'upng-js';
import { inProject } from '../test/support/paths';
import { Picture, shows } from '../test/ui/support/picture';
import { Workbench } from '../test/ui/support/workbench';

const VIEWPORT = { width: 1180, height: 780 };
/** The editors, without the window's bars. */
const EDITORS = { x: 0, y: 35, width: VIEWPORT.width, height: VIEWPORT.height - 35 };
const TEXT_WIDTH = 370;
const TEXT = { ...EDITORS, width: TEXT_WIDTH, height: 300 };
const PICTURE = { ...EDITORS, x: TEXT_WIDTH, width: VIEWPORT.width - TEXT_WIDTH };
const FRAMES_A_MOVE = 9;
const LOSSLESS = 0;
/** Colours in a still. It then takes under half the room, and some go into the .vsix. */
const PALETTE = 256;

const GREEDY_PEG = `for _ in range(int(input())):
    board = input()
    while "oo-" in board or "-oo" in board:
        board = board.replace("oo-", "--o", 1) if "oo-" in board else board.replace("-oo", "o--", 1)
    print(board.count("o"))
`;

const TWO_WAY_LAPTOPS = `def plug_in(kind, seen):
    seen.add(kind)
    return kind in free and not free.remove(kind) or any(
        plug_in(to, seen) for pair in adaptors if kind in pair for to in pair if to not in seen)

for _ in range(int(input())):
    free, plugs, adaptors = ([input() for _ in range(int(input()))] for _ in range(3))
    adaptors = [line.split() for line in adaptors]
    print(sum(not plug_in(kind, set()) for kind in plugs))
`;

const HOPS = `from collections import deque
n, m = map(int, input().split())
adj = [[] for _ in range(n + 1)]
for _ in range(m):
    a, b = map(int, input().split())
    adj[a].append(b)
    adj[b].append(a)

def search(start):
    dist = [-1] * (n + 1)
    dist[start] = 0
    queue = deque([start])
    while queue:
        u = queue.pop()
        for v in adj[u]:
            if dist[v] < 0:
                dist[v] = dist[u] + 1
                queue.append(v)
    print(*dist[1:])

search(1)
`;
const HOPS_FORMAT = `INT(1, 100, n) SPACE INT(0, 100, m) NEWLINE
REP(m) INT(1, n, u) SPACE INT(1, n, v) NEWLINE END
`;

interface Still {
  readonly png: Buffer;
  readonly milliseconds: number;
}

async function main(): Promise<void> {
  const workbench = await Workbench.launch({
    viewport: VIEWPORT,
    settings: {
      'breadcrumbs.enabled': false,
      'editor.minimap.enabled': false,
      'workbench.activityBar.location': 'hidden',
      'workbench.statusBar.visible': false,
    },
  });
  const { page } = workbench;

  async function widenPicture(): Promise<void> {
    await page.mouse.move(VIEWPORT.width / 2, 400);
    await page.mouse.down();
    await page.mouse.move(TEXT_WIDTH, 400, { steps: 4 });
    await page.mouse.up();
    await page.mouse.move(0, 0);
  }
  async function open(file: string): Promise<Picture> {
    await workbench.closeAllEditors();
    const picture = await Picture.of(workbench, file);
    await widenPicture();
    await page.waitForTimeout(1000);
    return picture;
  }
  async function save(file: string, clip = EDITORS): Promise<void> {
    await page.mouse.move(0, 0);
    await page.waitForTimeout(1200);
    const pixels = pixelsOf(await page.screenshot({ clip }));
    const png = UPNG.encode([pixels], clip.width, clip.height, PALETTE);
    fs.writeFileSync(inProject(file), Buffer.from(png));
  }

  const stills: Still[] = [];
  async function film(picture: Picture, steps: number): Promise<void> {
    const still = async (milliseconds: number) =>
      stills.push({ png: await page.screenshot({ clip: EDITORS }), milliseconds });
    await still(1200);
    for (let step = 0; step < steps; step++) {
      await stepAndFreeze(picture);
      for (let frame = 1; frame <= FRAMES_A_MOVE; frame++) {
        await showMotionAt(picture, frame / FRAMES_A_MOVE);
        await still(frame < FRAMES_A_MOVE ? 60 : step < steps - 1 ? 600 : 2200);
      }
    }
  }

  try {
    await workbench.runCommand('View: Toggle Primary Side Bar Visibility');
    fs.writeFileSync(
      inProject('docs/images/step-through.png'),
      animatedPng(await filmRun(workbench, widenPicture)),
    );
    await film(await open('sample.peg'), 3);
    await save('media/walkthrough/open.png', TEXT);
    let picture = await open('make-room.laptops');
    await film(picture, 3);
    await picture.click('Step back');
    await save('media/walkthrough/step.png', PICTURE);
    picture = await open('ten-disks.tanoi');
    await picture.enter('Go to step', '14');
    await picture.frame.locator('h1').click();
    await film(picture, 4);
    fs.writeFileSync(inProject('docs/images/stepwise.png'), animatedPng(stills));
    await picture.click('Edit');
    await save('media/walkthrough/edit.png', PICTURE);

    picture = await open('999-disks.tanoi');
    await picture.enter('Go to step', '10^250');
    await save('docs/images/tanoi.png', PICTURE);

    await workbench.closeAllEditors();
    workbench.writeFile('mine/peg.py', GREEDY_PEG);
    await workbench.openFile('mine/peg.py');
    await workbench.clickEditorAction('Test this program');
    picture = await Picture.visibleIn(workbench);
    await shows(() => picture.frame.getByRole('note').innerText(), /peg\.py/);
    await page.keyboard.press('Escape');
    await widenPicture();
    await save('media/walkthrough/test.png', PICTURE);

    await workbench.closeAllEditors();
    workbench.writeFile('mine/laptops.py', TWO_WAY_LAPTOPS);
    await workbench.openFile('mine/laptops.py');
    await workbench.clickEditorAction('Test this program');
    picture = await Picture.visibleIn(workbench);
    await shows(() => picture.frame.locator('main').innerText(), /both directions/);
    await page.keyboard.press('Escape');
    await widenPicture();
    await save('docs/images/why.png');

    await workbench.setTheme('light');
    for (const [file, step, name] of [
      ['order-matters.peg', '96', 'peg'],
      ['make-room.laptops', '24', 'laptops'],
    ]) {
      picture = await open(file);
      await picture.click('Learn');
      await picture.frame.getByLabel('Pseudocode').waitFor();
      await picture.enter('Go to step', step);
      await save(`docs/images/${name}.png`, PICTURE);
    }
  } finally {
    await workbench.close();
  }
}

/** A search that takes from the wrong end of its queue: the run, its wrong word, and where that came from. */
async function filmRun(workbench: Workbench, widenPicture: () => Promise<void>): Promise<Still[]> {
  workbench.writeFile('hops/input.ctd', HOPS_FORMAT);
  workbench.writeFile('hops/reference.py', HOPS.replace('pop()', 'popleft()'));
  workbench.writeFile('hops/hops.py', HOPS);
  workbench.writeFile('hops/ring.in', '6 6\n1 2\n1 3\n3 4\n4 5\n2 5\n5 6\n');
  await workbench.openFile('hops/ring.in');
  await workbench.clickLens('Step through');
  const picture = await Picture.visibleIn(workbench);
  await picture.says(/about to print/);
  await widenPicture();
  const stills: Still[] = [];
  async function still(milliseconds: number): Promise<void> {
    await workbench.page.mouse.move(0, 0);
    await workbench.page.waitForTimeout(300);
    stills.push({ png: await workbench.page.screenshot({ clip: EDITORS }), milliseconds });
  }
  await still(2600);
  await picture.frame.locator('.variable', { hasText: /^dist/ }).locator('.cell').nth(5).click();
  await still(1000);
  await picture.click('Where did this come from?');
  await still(2600);
  for (let step = 0; step < 22; step++) {
    await picture.click('Step back');
    await still(step < 21 ? 450 : 2000);
  }
  return stills;
}

function pixelsOf(png: Buffer): ArrayBuffer {
  return UPNG.toRGBA8(UPNG.decode(new Uint8Array(png).buffer))[0];
}

function animatedPng(stills: readonly Still[]): Buffer {
  const frames = stills.map(({ png }) => pixelsOf(png));
  const delays = stills.map(({ milliseconds }) => milliseconds);
  return Buffer.from(UPNG.encode(frames, EDITORS.width, EDITORS.height, LOSSLESS, delays));
}

function stepAndFreeze(picture: Picture): Promise<void> {
  return picture.button('Step forward').evaluate(async (button: HTMLElement) => {
    button.click();
    await new Promise(requestAnimationFrame);
    for (const animation of document.getAnimations()) animation.pause();
  });
}

function showMotionAt(picture: Picture, fraction: number): Promise<void> {
  return picture.frame.evaluate((done) => {
    for (const animation of document.getAnimations()) {
      if (done === 1) animation.finish();
      else animation.currentTime = done * Number(animation.effect!.getTiming().duration);
    }
  }, fraction);
}

void main();
