import type { PageDocuments } from './documents';
import { fragmentOf, linkIn } from './link';
import type { Notices } from './notices';

/** Browsers refuse a page that changes its address many times a second. */
const PAUSE_MS = 300;

/** Keeps the address and the desk in step, in both directions. */
export class Address {
  private timer: number | undefined;

  constructor(
    private readonly desk: PageDocuments,
    private readonly notices: Notices,
  ) {
    this.follow();
    window.addEventListener('hashchange', () => this.follow());
    desk.changed.listen(this.update);
  }

  get current(): string {
    return location.href.replace(/#.*/s, '') + fragmentOf(this.desk.link);
  }

  readonly update = (): void => {
    this.timer ??= window.setTimeout(() => {
      this.timer = undefined;
      history.replaceState(null, '', this.current);
    }, PAUSE_MS);
  };

  private follow(): void {
    const link = linkIn(location.hash);
    try {
      if (link) this.desk.follow(link);
    } catch (error) {
      this.notices.showFailure(error);
    }
  }
}
