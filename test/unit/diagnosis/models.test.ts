import assert from 'node:assert/strict';
import { Random } from '../../../src/base/random';
import { validate } from '../../../src/language/validate';
import { MIN_TELLING } from '../../../src/problems/common/judging/misreading';
import { fewestPowered, poorestWiring } from '../../../src/problems/laptops/diagnosis/greedy';
import { misreadings as laptopsMisreadings } from '../../../src/problems/laptops/diagnosis/misreadings';
import { probeCases } from '../../../src/problems/laptops/diagnosis/probes';
import { chainsFrom, poweredIn, trueView } from '../../../src/problems/laptops/diagnosis/wiring';
import { OUTLETS_SHARED } from '../../../src/problems/laptops/diagnosis/wrong-views';
import { draft, draftOf } from '../../../src/problems/laptops/judging/draft';
import { fewestUnpowered } from '../../../src/problems/laptops/solve';
import { everyBoard, probeBoards } from '../../../src/problems/peg/judging/boards';
import { misreadings as pegMisreadings } from '../../../src/problems/peg/judging/misreadings';
import { Game, TRUE_LEAPS } from '../../../src/problems/peg/judging/wrong-rules';
import { fewestPegs } from '../../../src/problems/peg/solve';
import { judgings } from '../support/built-in';

const differences = (one, other) => one.filter((answer, at) => answer !== other[at]).length;

/** How few laptops can have power, by plugging them in, in every order and in every way. */
function poorestByTrial(view) {
  const fits = view.plugs.map((plug) => chainsFrom(plug, view));
  const poorest = (laptops, outlets) => {
    const counts = laptops.flatMap((laptop, at) =>
      outlets.flatMap((type, place) =>
        fits[laptop].has(type)
          ? 1 + poorest(laptops.toSpliced(at, 1), outlets.toSpliced(place, 1))
          : [],
      ),
    );
    return counts.length > 0 ? Math.min(...counts) : 0;
  };
  return poorest([...view.plugs.keys()], view.outlets);
}

describe('the models behind the diagnoses', () => {
  const cases = probeCases();

  it('plays peg as the solver does, under the true rules', () => {
    const game = new Game({ leaps: TRUE_LEAPS });
    for (const board of everyBoard(new Random(1)))
      assert.equal(game.deadEnds(board)[0], fewestPegs(board));
    assert.deepEqual(game.deadEnds('-oo-o-------'), [1, 2]);
  });

  it('wires laptops as the solver does, under the true rules', () => {
    for (const found of cases) {
      const view = trueView(draftOf(found));
      const powered = found.plugs.length - fewestUnpowered(found);
      assert.equal(poweredIn(view), powered);
      assert.equal(poweredIn({ ...view, longestChain: 7 }), powered);
    }
  });

  it('finds the worst that plugging in one by one can do', () => {
    for (const found of cases.filter(({ plugs }) => plugs.length <= 4)) {
      const view = trueView(draftOf(found));
      assert.equal(poorestWiring(view).filter(Boolean).length, poorestByTrial(view));
    }
  });

  it('finds that worst also where adaptors run out', () => {
    const scarce = (given) => ({ ...trueView(given), supply: 1 });
    assert.equal(fewestPowered(scarce(draft('B B', 'A A', 'A>B'))), 1);
    assert.equal(fewestPowered(scarce(draft('B B', 'A A', 'A>B A>B'))), 2);
    // The first laptop may go by C, and use up the adaptor that the second needs.
    assert.equal(fewestPowered(scarce(draft('B B', 'A C', 'A>B A>C C>B'))), 1);
    for (const found of cases) {
      const view = scarce(draftOf(found));
      assert.ok(fewestPowered(view) <= poweredIn(view));
    }
  });

  it('adds an outlet for each laptop that shares one, and loses none that is spare', () => {
    const seen = OUTLETS_SHARED.see(trueView(draft('A B B B', 'A A B', '')));
    assert.deepEqual(seen.outlets.toSorted(), [...'AABBB']);
  });

  it('has probes that tell each laptops misreading from the task and from the others', () => {
    const models = [
      { id: 'truth', asIf: 'truth', answer: fewestUnpowered },
      ...laptopsMisreadings(),
    ];
    const answers = models.map(({ answer }) => cases.map((found) => answer(found)));
    for (const [at, { asIf }] of models.entries()) {
      for (let other = 0; other < at; other++) {
        assert.ok(
          differences(answers[at], answers[other]) >= MIN_TELLING,
          `${asIf} / ${models[other].asIf}`,
        );
      }
    }
  });

  it('has probes that tell each kind of peg misreading from the task and from the others', () => {
    const boards = probeBoards();
    const models = [{ id: 'truth', asIf: 'truth', answer: fewestPegs }, ...pegMisreadings()];
    const answers = models.map(({ answer }) => boards.map((board) => answer(board)));
    for (const [at, { id, asIf }] of models.entries()) {
      for (const [other, model] of models.entries()) {
        if (model.id !== id)
          assert.notDeepEqual(answers[at], answers[other], `${asIf} / ${model.asIf}`);
      }
    }
  });

  for (const { problem, hypotheses, write, unfairness } of judgings) {
    it(`asks only valid and fair ${problem.id} questions`, () => {
      const ladders = [...hypotheses.sizeFamilies, ...hypotheses.timeFamilies];
      const rungs = ladders.flatMap(({ least, most, at, sizeOf }) =>
        [least, least + 1, (least + most) >> 1, most - 1, most].map((size) => {
          assert.ok(sizeOf(at(size)) >= size);
          return at(size);
        }),
      );
      for (const found of [hypotheses.trivial, ...rungs, ...(hypotheses.probes?.() ?? [])]) {
        assert.deepEqual(validate(problem, Buffer.from(write([found]))).violations, []);
        assert.equal(unfairness?.(found), undefined);
      }
    });
  }
});
