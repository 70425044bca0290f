// The runner's thread. Nothing that reads, solves or checks runs here, so nothing holds up a program.
import { serveParent } from '../../base/node/threads';
import { runnerHandlers } from './execute';

serveParent(runnerHandlers());
