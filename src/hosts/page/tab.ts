/*
 * Keeps what the reader has done, so that a reload loses nothing.
 *
 * The address names the moment, for sharing. Session storage, which lasts as long as the tab, holds
 * each picture's state. The edited texts may be too large for either, so they go into IndexedDB.
 */
import { createStore, delMany, get, keys, set } from 'idb-keyval';
import { UserError } from '../../base/user-error';
import type { SavedState } from '../../viewer/saved-state';
import type { PageInput } from '../../viewer/session/web-page';
import type { PageDocuments } from './documents';
import { fragmentOf, linkIn } from './link';
import type { Notices } from './notices';

const VERSION = 1;
/** Browsers refuse a page that changes its address many times a second. */
const PAUSE_MS = 300;
/** No page hears that its tab was closed for good, so stored texts are deleted by their age. */
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

const siblings = Array.from({ length: parent.length }, (_, at) => parent[at]);
/** A course's page may hold the same file in several frames. */
const SESSION_KEY = `stepwise ${VERSION} ${location.pathname} ${siblings.indexOf(window)}`;

interface TabSession {
  /** The fragments that mean "as the reader left it", and not a link to follow. */
  readonly fragments: readonly string[];
  /** The key of the edited texts in IndexedDB. It starts with the time when they were written. */
  readonly textsKey?: string;
  readonly active: string;
  readonly states: Readonly<Record<string, SavedState | undefined>>;
}

export class Tab {
  private readonly store = createStore(`stepwise ${VERSION}`, 'texts');
  /** When its parent is reloaded, a frame may go back to the fragment that it was opened with. */
  private readonly firstFragments = parent === window ? [] : [location.hash];
  private timer: number | undefined;
  private textsKey: string | undefined;
  /** A tab that was duplicated starts with a key that the other tab still needs. */
  private ownsTexts = false;
  private storedTexts: readonly PageInput[] = [];
  private isStoring = false;
  private cannotStore = false;

  constructor(
    private readonly documents: PageDocuments,
    private readonly notices: Notices,
  ) {}

  /** The address of the moment that is shown. */
  get address(): string {
    return location.href.replace(/#.*/s, '') + fragmentOf(this.documents.link);
  }

  /** Brings back the reader's work, follows the link in the address, and keeps both up to date. */
  async start(): Promise<void> {
    const isResumed = await this.resume().catch(this.notices.showFailure);
    if (!isResumed) this.followLink(location.hash);
    // Not `location.hash`: before this event arrives, `update` may have written the old moment over the link.
    window.addEventListener('hashchange', ({ newURL }) => this.followLink(new URL(newURL).hash));
    window.addEventListener('pagehide', () => this.saveSession());
    window.addEventListener('beforeunload', (event) => {
      if (this.hasUnstoredTexts) event.preventDefault();
    });
    this.documents.changed.listen(this.update);
    void this.storeTexts();
  }

  readonly update = (): void => {
    void this.storeTexts();
    this.timer ??= window.setTimeout(() => {
      this.timer = undefined;
      history.replaceState(null, '', this.address);
      this.saveSession();
    }, PAUSE_MS);
  };

  private get hasUnstoredTexts(): boolean {
    const now = this.documents.edited;
    const stored = this.storedTexts;
    const differs = ({ name, problem, text }: PageInput, at: number): boolean =>
      name !== stored[at].name || problem !== stored[at].problem || text !== stored[at].text;
    return now.length !== stored.length || now.some(differs);
  }

  /** Returns whether the address is the tab's own, so that there is no link to follow. */
  private async resume(): Promise<boolean> {
    const session: TabSession | null = JSON.parse(sessionStore()?.getItem(SESSION_KEY) ?? 'null');
    if (!session) return false;
    const { textsKey, states, active, fragments } = session;
    const texts = textsKey ? await get<PageInput[]>(textsKey, this.store) : [];
    if (!texts)
      throw new UserError('The browser has not kept the edits that were made in this tab.');
    const [navigation] = performance.getEntriesByType('navigation');
    this.textsKey = textsKey;
    this.ownsTexts = (navigation as PerformanceNavigationTiming | undefined)?.type === 'reload';
    this.documents.restore(texts, states, active);
    return fragments.includes(location.hash);
  }

  private followLink(fragment: string): void {
    const link = linkIn(fragment);
    try {
      if (link) this.documents.follow(link);
    } catch (error) {
      this.notices.showFailure(error);
    }
  }

  private saveSession(): void {
    const { all, active } = this.documents;
    const session: TabSession = {
      fragments: [location.hash, ...this.firstFragments],
      textsKey: this.textsKey,
      active: active.name,
      states: Object.fromEntries(all.map(({ name, state }) => [name, state])),
    };
    sessionStore()?.setItem(SESSION_KEY, JSON.stringify(session));
  }

  /** One write at a time: edits that are made meanwhile go into the next. */
  private async storeTexts(): Promise<void> {
    if (this.isStoring || this.cannotStore || !this.hasUnstoredTexts) return;
    this.isStoring = true;
    try {
      const texts = this.documents.edited;
      const replaced = this.ownsTexts ? this.textsKey : undefined;
      const key = `${Date.now()} ${Math.random()}`;
      await set(key, texts, this.store);
      this.textsKey = key;
      this.ownsTexts = true;
      this.storedTexts = texts;
      this.saveSession();
      const isUnwanted = (each: string): boolean =>
        each === replaced || parseInt(each) < Date.now() - KEPT_MS;
      await delMany((await keys<string>(this.store)).filter(isUnwanted), this.store);
    } catch {
      this.cannotStore = true;
      const message = 'This browser does not let the page keep your edits when it is reloaded.';
      this.notices.offerFile(message, () => this.documents.active.download());
    }
    this.isStoring = false;
    await this.storeTexts();
  }
}

/** Undefined where the browser forbids storage, as in a sandboxed frame. */
function sessionStore(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}
