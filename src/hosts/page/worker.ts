// The analysis, in the page's Web Worker. The build puts it into the page as a string.
import { Connection } from '../../base/rpc/connection';
import { portOf } from '../../base/rpc/worker-client';
import { analysisApi, Versions } from '../../language/api';
import { allProblems } from '../../problems/registry';

new Connection(portOf(self), analysisApi(allProblems(), new Versions()));
