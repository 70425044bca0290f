// Puts the parts of UN Laptops together.
import { counted, grouped } from '../../base/text/words';
import { once, ready } from '../../base/work';
import { defineProblem, type Solution } from '../common/definition';
import type { LaptopsCase } from './case';
import { editing, hoverAt, type LaptopsChange, sectionsOf, tokensOf } from './editor';
import { laptopsInfo } from './info';
import { type LaptopsMethodData, methodOf } from './learn';
import { format } from './parse';
import { fewestUnpowered, type LaptopsPlan, planning } from './solve';
import { type LaptopsData, traceOf } from './trace';

export interface LaptopsTypes {
  readonly case: LaptopsCase;
  readonly answer: number;
  readonly change: LaptopsChange;
  readonly traces: { readonly solution: LaptopsData; readonly method: LaptopsMethodData };
}

export const problem = defineProblem<LaptopsTypes>(laptopsInfo, {
  format,
  solve: solutionOf,
  describe: ({ outlets, plugs, adaptors }, answer) => ({
    answer: `${grouped(answer)} of ${counted(plugs.length, 'laptop')} without power`,
    preview: `${counted(outlets.length, 'outlet')}, ${counted(adaptors.length / 2, 'adaptor')}`,
  }),
  editing,
  sections: sectionsOf,
  tokens: tokensOf,
});

export function solutionOf(laptopsCase: LaptopsCase): Solution<LaptopsTypes> {
  const plan = once(() => planning(laptopsCase));
  return {
    // A maximum flow is enough, and has no limit as a plan has.
    answer: () => ready(fewestUnpowered(laptopsCase)),
    *explain() {
      return explanationOf(laptopsCase, yield* plan());
    },
    traces: {
      solution: once(function* () {
        return traceOf(laptopsCase, yield* plan());
      }),
      method: once(() => ready(methodOf(laptopsCase))),
    },
    hover: (text, offset, caseNumber) => hoverAt({ text, offset, caseNumber }, laptopsCase, plan),
  };
}

/** Users count laptops, outlets and adaptors from 1. */
function explanationOf(
  { plugs, names }: LaptopsCase,
  { connections, bottleneck }: LaptopsPlan,
): object {
  return {
    answer: plugs.length - connections.length,
    connections: connections.map(({ laptop, outlet, adaptors }) => ({
      laptop: laptop + 1,
      outlet: outlet + 1,
      adaptors: adaptors.map((adaptor) => adaptor + 1),
    })),
    bottleneck: bottleneck.map((type) => names[type]),
  };
}
