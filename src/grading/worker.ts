// The thread that marks a class in VS Code.
import { withRunner } from '../judge/threaded-runner';
import { serveParent } from '../base/node/threads';
import { markingHandlers } from './api';

serveParent(markingHandlers(withRunner));
