import assert from 'node:assert/strict';
import { UserError } from '../../../src/base/user-error';
import { Notices } from '../../../src/hosts/page/notices';
import { eventually } from '../../support/eventually';

describe('the offline page’s notices', () => {
  it('bring a message back after slow work, and let a new message replace it', async () => {
    const notices = new Notices();
    notices.showFailure(new UserError('First.'));
    await notices.withProgress('Solving', () =>
      eventually(() => assert.equal(notices.notice.message, 'Solving…')),
    );
    assert.equal(notices.notice.message, 'First.');
    notices.showFailure(new UserError('Second.'));
    notices.dismiss(notices.notice);
    assert.equal(notices.notice, undefined);
  });
});
