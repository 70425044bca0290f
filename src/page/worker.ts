// The analysis, in the page's Web Worker. The build puts it into the page as a string.
import { analysisApi } from '../analysis/api';
import { Versions } from '../analysis/versions';
import { portOf } from '../browser/ports';
import { problems } from '../problems/registry';
import { Connection } from '../rpc/connection';

new Connection(portOf(self), analysisApi(problems, new Versions()));
