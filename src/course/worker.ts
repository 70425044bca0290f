// The thread that marks a class in VS Code.
import { withRunner } from '../judge/threaded-runner';
import { serveParent } from '../node/threads';
import { markingHandlers } from './api';

serveParent(markingHandlers(withRunner));
