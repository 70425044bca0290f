// The analysis, in a Web Worker.
import { analysisApi } from '../../../language/api';
import { judgingApi } from '../../../language/judging-api';
import { Versions } from '../../../language/versions';
import { portOf } from '../../../base/rpc/browser-ports';
import { allProblems } from '../../../problems/registry';
import { Connection } from '../../../base/rpc/connection';

const versions = new Versions();
new Connection(portOf(self), { ...analysisApi(allProblems(), versions), ...judgingApi(versions) });
