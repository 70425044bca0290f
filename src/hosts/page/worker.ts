// The analysis, in the page's Web Worker. The build puts it into the page as a string.
import { analysisApi } from '../../language/api';
import { Versions } from '../../language/versions';
import { portOf } from '../../base/rpc/browser-ports';
import { allProblems } from '../../problems/registry';
import { Connection } from '../../base/rpc/connection';

new Connection(portOf(self), analysisApi(allProblems(), new Versions()));
