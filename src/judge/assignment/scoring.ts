// A package's own score, from the settings of its test groups.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { sum } from 'es-toolkit';
import { UserError } from '../../base/user-error';
import { groupAt, inheritedBy, type ProblemSettings } from './settings';

/** The share of its worth that a test has earned, or undefined if it failed. */
type ShareOf = (name: string) => number | undefined;

export class PackageScoring {
  private readonly isLegacy: boolean;

  /** `names` are those of all its tests, in order. */
  constructor(
    private readonly data: string,
    private readonly settings: ProblemSettings,
    private readonly names: readonly string[],
  ) {
    // The drafts of the newer format still keep their scores in testdata.yaml.
    this.isLegacy = settings.isLegacy || existsSync(path.join(data, 'secret', 'testdata.yaml'));
  }

  score(shareOf: ShareOf): number {
    return this.isLegacy ? this.legacyScore('.', shareOf) : this.modernScore('secret', shareOf);
  }

  /** The most that a test can score. Undefined where the package sets no bound on that. */
  worthOf(name: string): number | undefined {
    const parent = path.posix.dirname(name);
    let worth;
    if (this.isLegacy) {
      const { accept_score, grader_flags = [] } = inheritedBy(this.data, parent, this.settings);
      const isShared = !['min', 'max', 'avg'].some((how) => grader_flags?.includes(how));
      const most = Number(groupAt(this.data, parent, this.settings).range?.[1]);
      worth = accept_score ?? most / (isShared ? this.membersOf(parent).length : 1);
    } else {
      const inner = name.split('/').slice(0, 2).join('/');
      const group = this.scoredGroups.includes(inner) ? inner : 'secret';
      const { most, how } = this.modernRules(group);
      worth = most / (how === 'sum' ? this.testsIn(group).length : 1);
    }
    return Number.isFinite(worth) && worth > 0 ? worth : undefined;
  }

  private legacyScore(group: string, shareOf: ShareOf): number {
    const { grader_flags, on_reject, accept_score, reject_score, grading } = inheritedBy(
      this.data,
      group,
      this.settings,
    );
    if (grading === 'custom')
      throw new UserError(
        `The package scores ${group} with a custom grader, which Stepwise does not run.`,
      );
    const flags = grader_flags ?? [];
    const members = this.membersOf(group).filter(
      (member) => !(member === 'sample' && flags.includes('ignore_sample')),
    );
    const goesOn = on_reject === 'continue';
    if (group !== '.' && !goesOn && !this.isAccepted(group, shareOf)) return 0;
    const rejected = goesOn ? -1 : members.findIndex((member) => !this.isAccepted(member, shareOf));
    const scores = members.slice(0, rejected < 0 ? undefined : rejected + 1).map((member) => {
      if (!this.names.includes(member)) return this.legacyScore(member, shareOf);
      const share = shareOf(member);
      return share === undefined
        ? (reject_score ?? 0)
        : share * (accept_score ?? this.worthOf(member) ?? 1);
    });
    return combined(scores, flags);
  }

  private isAccepted(member: string, shareOf: ShareOf): boolean {
    if (this.names.includes(member)) return shareOf(member) !== undefined;
    const flags = inheritedBy(this.data, member, this.settings).grader_flags ?? [];
    const accepted = this.membersOf(member).map((inner) => this.isAccepted(inner, shareOf));
    if (flags.includes('always_accept')) return true;
    return flags.includes('accept_if_any_accepted')
      ? accepted.includes(true)
      : !accepted.includes(false);
  }

  private modernScore(group: string, shareOf: ShareOf): number {
    const passes = (other: string): boolean =>
      this.testsIn(other).every((name) => shareOf(name) !== undefined);
    const { most, how } = this.modernRules(group);
    if (groupAt(this.data, group, this.settings).require_pass?.some((other) => !passes(other)))
      return 0;
    if (how === 'pass-fail') return passes(group) && Number.isFinite(most) ? most : 0;
    const inner = group === 'secret' ? this.scoredGroups : [];
    const scores =
      inner.length > 0
        ? inner.map((each) => this.modernScore(each, shareOf))
        : // With no bound, a test counts 1 for a score as good as that of its answer.
          this.testsIn(group).map((name) => (shareOf(name) ?? 0) * (this.worthOf(name) ?? 1));
    return combined(scores, [how]);
  }

  private modernRules(group: string): { most: number; how: string } {
    const { max_score, score_aggregation } = groupAt(this.data, group, this.settings);
    if (group === 'secret') return { most: max_score ?? 100, how: score_aggregation ?? 'sum' };
    return { most: max_score ?? Infinity, how: score_aggregation ?? 'pass-fail' };
  }

  private get scoredGroups(): string[] {
    return this.membersOf('secret').filter(
      (each) => Object.keys(groupAt(this.data, each, this.settings)).length > 0,
    );
  }

  private testsIn(group: string): string[] {
    return this.names.filter((name) => group === '.' || name.startsWith(`${group}/`));
  }

  private membersOf(group: string): string[] {
    const depth = group === '.' ? 1 : group.split('/').length + 1;
    return [
      ...new Set(this.testsIn(group).map((name) => name.split('/').slice(0, depth).join('/'))),
    ];
  }
}

function combined(scores: readonly number[], how: readonly string[]): number {
  if (scores.length === 0) return 0;
  if (how.includes('min')) return Math.min(...scores);
  if (how.includes('max')) return Math.max(...scores);
  return sum(scores) / (how.includes('avg') ? scores.length : 1);
}
