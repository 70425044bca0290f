// The analysis, in a Web Worker.
import { analysisApi } from '../../analysis/api';
import { judgingApi } from '../../analysis/judging-api';
import { Versions } from '../../analysis/versions';
import { portOf } from '../../browser/ports';
import { problems } from '../../problems/registry';
import { Connection } from '../../rpc/connection';

const versions = new Versions();
new Connection(portOf(self), { ...analysisApi(problems, versions), ...judgingApi(versions) });
