// What a case's solution gives, worked out in one go.
import { finish } from '../../../src/base/work';

export const answerOf = (problem, found) => finish(problem.solve(found).answer());
export const explain = (problem, found) => finish(problem.solve(found).explain());
export const traceOf = (problem, found) => finish(problem.solve(found).traces.solution());
export const movesOf = (problem, found) => finish(problem.solve(found).moves.output());
export const replayOf = (problem, found, moves) => finish(problem.solve(found).moves.replay(moves));
export const ask = (trace, question, request) => finish(trace.questions[question].answer(request));
