// The analysis, in a Web Worker.
import { Connection } from '../../../base/rpc/connection';
import { portOf } from '../../../base/rpc/worker-client';
import { analysisApi, Versions } from '../../../language/api';
import { judgingApi } from '../../../language/judging-api';
import { allProblems } from '../../../problems/registry';

const versions = new Versions();
new Connection(portOf(self), { ...analysisApi(allProblems(), versions), ...judgingApi(versions) });
