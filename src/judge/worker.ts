// The judge's own thread in VS Code, so that neither the editor nor its answers wait for a program.
import { serveParent } from '../base/node/threads';
import { judgeHandlers } from './api';
import { withRunner } from './threaded-runner';

serveParent(judgeHandlers(withRunner));
