import type { Solution } from '../common/definition';
import { once, ready } from '../../base/work';
import type { LaptopsCase } from './case';
import { fewestUnpowered } from './flow';
import { hoverAt } from './hover';
import { methodOf } from './method/trace';
import { type Plan, planning } from './plan';
import { traceOf } from './trace';
import type { LaptopsTypes } from './types';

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
function explanationOf({ plugs, names }: LaptopsCase, { connections, bottleneck }: Plan): object {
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
