// Writes a run's results into their folder.
import { hashOf } from '../base/node/hash';
import { type FeedbackEntry, feedbackZip } from './feedback-zip';
import { numberIn } from './gradebook/layouts';
import { marksCsv, type StudentResult } from './marks';
import {
  type Feedback,
  feedbackLine,
  feedbackOf,
  feedbackPage,
  feedbackText,
} from './pages/feedback';
import { type LectureFiles, type Outcome, reportPage } from './pages/report';
import type { StudentFiles } from './pages/tables';
import type { Plan } from './plan';
import { FILES, MISTAKES_FOLDER, type MarkSummary, type Note } from './request';
import type { Content } from './results-folder';
import { sumOf } from './scheme';
import type { ClassRecord } from './store';
import { keyOf } from './submissions/names';
import type { Student } from './submissions/owners';
import type { SourceFile } from './submissions/programs';

const MAX_NAME_LETTERS = 25;

export class Publisher {
  /** To be stored with the class. */
  gradebookRecord: ClassRecord['gradebook'];
  private readonly files: MarkSummary['files'] = { marks: FILES.marks, report: FILES.report };
  private readonly gradebookNotes: Note[] = [];
  private readonly skippedRows: Note[] = [];
  /** By the name of each file that the tutor has edited, the name that this run's got. */
  private readonly diverted = new Map<string, string>();

  constructor(private readonly plan: Plan) {
    this.gradebookRecord = plan.record.gradebook;
  }

  /** Writes the marks and the gradebook, and returns the name of the first. */
  async writeMarks(results: readonly StudentResult[]): Promise<string> {
    const { tasks, gradebook: open, folder, record, store } = this.plan;
    this.files.marks = await this.write(
      FILES.marks,
      marksCsv(
        results,
        tasks.map(({ name }) => name),
      ),
    );
    if (!open) return this.files.marks;

    const { gradebook, column, hash, holdsEdits, isDownload } = open;
    const entries = results.map((result) => ({
      ...result,
      comment: feedbackLine(this.feedbackFor(result)),
    }));
    const outOf = sumOf(tasks.map(({ marks }) => marks));
    const { ownCells: last = {}, everWritten: ever = last } = record.gradebook ?? {};
    // In the copy among the results, only the tutor can have put an older mark back.
    const earlier = isDownload ? ever : {};
    const { content, notes, skipped, ownCells } = gradebook.filled(
      entries,
      column,
      outOf,
      last,
      earlier,
    );
    if (holdsEdits) await folder.merge(FILES.gradebook, content);
    this.files.gradebook = holdsEdits
      ? FILES.gradebook
      : await this.write(FILES.gradebook, content);
    this.gradebookNotes.push(...notes);
    this.skippedRows.push(...skipped);
    const everWritten = { ...ever };
    for (const [id, texts] of Object.entries(ownCells))
      everWritten[id] = [...new Set([...(ever[id] ?? []), ...texts])];
    // If this run wrote a new file beside an edited gradebook, the record goes on describing the edited one.
    this.gradebookRecord =
      this.files.gradebook === FILES.gradebook
        ? { hash, column: column.title, ownCells: { ...last, ...ownCells }, everWritten }
        : { ...record.gradebook, ownCells: last, everWritten };
    await store.writeClass({ ...record, gradebook: this.gradebookRecord });
    return this.files.marks;
  }

  /** Writes all the rest, and removes what an earlier run left that no longer holds. */
  async writePages(outcome: Outcome): Promise<Pick<MarkSummary, 'files' | 'notes'>> {
    const { plan, files } = this;
    const { results, mistakes, suggested, isFinished } = outcome;
    const stems = stemsOf(results.map(({ student }) => student));
    const studentFiles: StudentFiles[] = [];
    const entries: FeedbackEntry[] = [];
    for (const [at, result] of results.entries()) {
      const { entry, ...written } = await this.writeStudent(result, stems[at]);
      studentFiles.push(written);
      if (entry) entries.push(entry);
    }

    const lectureFiles = await this.writeLecture(mistakes);
    const suggestedFiles = await this.writeSuggested(suggested);
    const disputedFiles: string[] = [];
    for (const { problemId, input } of outcome.disputed)
      disputedFiles.push(
        await this.write(`reference-faults/${slugOf(problemId, Infinity)}.in`, input),
      );
    const zip = isFinished ? feedbackZip(entries, plan.gradebook?.gradebook) : { notes: [] };
    if (zip.content) files.feedback = await this.write(FILES.feedback, zip.content);

    const notesSoFar = (): Note[] => [
      ...[...this.diverted].map(([file, instead]) => ({
        file,
        message: `Left as you edited it. This run's is ${instead}. To change a mark for good, give an override in a scheme.`,
      })),
      ...[...plan.notes, ...this.gradebookNotes, ...outcome.notes, ...zip.notes],
    ];
    const written = {
      files,
      studentFiles,
      lectureFiles,
      suggestedFiles,
      disputedFiles,
      skippedRows: this.skippedRows,
    };
    files.report = await this.write(
      FILES.report,
      reportPage(plan, { ...outcome, notes: notesSoFar() }, written),
    );
    for (const file of [files.marks, files.gradebook]) if (file) plan.folder.keep(file);
    await plan.folder.sweep();
    return { files, notes: notesSoFar() };
  }

  private async writeLecture(mistakes: Outcome['mistakes']): Promise<LectureFiles[]> {
    const files: LectureFiles[] = [];
    for (const [at, { task, shown, answer }] of mistakes.entries()) {
      const { counterexample: example, verdict } = shown;
      const stem = `${numbered(at)}-${slugOf(example?.diagnosis?.id ?? verdict)}`;
      const name = `${stem}.${task.problem.extension}`;
      const isShown = example && !example.isWithheld;
      const page = isShown && this.plan.illustrator?.pageOf(task.problem, example, name);
      const canBeKept =
        task.problem.knownFaultOf &&
        verdict.startsWith('wrong') &&
        answer.helpers.length === 0 &&
        example?.diagnosis?.id !== 'known-wrong';
      const program = `${MISTAKES_FOLDER}/${at + 1}/${slugOf(task.name, Infinity)}/${answer.source.name}`;
      files.push({
        program: canBeKept ? await this.write(program, answer.source.bytes) : undefined,
        input: isShown ? await this.write(`lecture/${name}`, example.input) : undefined,
        page: page ? await this.write(`lecture/${stem}.html`, page) : undefined,
      });
    }
    return files;
  }

  private async writeSuggested(tests: Outcome['suggested']): Promise<string[]> {
    const files: string[] = [];
    for (const { task, input, answer } of tests) {
      // Named by content, so that one copied among the tests earlier is never overwritten by another.
      const stem = `suggested-tests/${slugOf(task.problemId, Infinity)}/found-${hashOf(input).slice(0, 6)}`;
      files.push(await this.write(`${stem}.in`, input));
      if (answer) await this.write(`${stem}.ans`, answer);
    }
    return files;
  }

  private async writeStudent(
    result: StudentResult,
    stem: string,
  ): Promise<StudentFiles & { entry?: FeedbackEntry }> {
    const { folder, submissions } = this.plan;
    const { student, tasks } = result;
    const page = `feedback/${stem}.html`;
    const handIns = submissions.find((each) => each.student.id === student.id)?.handIns;
    if (!handIns) {
      // Only an earlier version's page has this student's reasons.
      folder.keep(page);
      return { feedback: folder.has(page) ? page : undefined, sources: [] };
    }
    const feedback = this.feedbackFor(result);
    const content = feedbackPage(feedback, this.plan.illustrator);
    const isEdited = (await this.write(page, content)) !== page;
    const sources: (string | undefined)[] = [];
    for (const { task, answer } of tasks) {
      const write = ({ name, bytes }: SourceFile): Promise<string> =>
        this.write(`sources/${stem}/${slugOf(task.name, Infinity)}/${name}`, bytes);
      sources.push(answer && (await write(answer.source)));
      for (const helper of answer?.helpers ?? []) await write(helper);
    }
    // What the tutor has added to a page goes to the student too.
    const sent = (isEdited && (await folder.read(page))) || Buffer.from(content);
    const files = handIns.flatMap((handIn) => handIn.files);
    return {
      feedback: page,
      sources,
      entry: { student, files, page: sent, text: feedbackText(feedback) },
    };
  }

  private feedbackFor(result: StudentResult): Feedback {
    const { request, gradebook: open } = this.plan;
    const { student } = result;
    // Canvas's zip makes "madeupada" of "Madeup, Ada", and a late student's folder has only an ID.
    const row = open?.gradebook.rowsOf(student).at(0);
    const name =
      row?.name && [keyOf(row.name), row.id].includes(student.name) ? row.name : student.name;
    return {
      ...feedbackOf({ ...result, student: { ...student, name } }, request.revealsTests),
      maximum: open && numberIn(open.column.maximum),
    };
  }

  private async write(file: string, content: Content): Promise<string> {
    const used = await this.plan.folder.write(file, content);
    if (used !== file) this.diverted.set(file, used);
    return used;
  }
}

/** For the students' files. They differ even where letter case does not count. */
function stemsOf(students: readonly Student[]): string[] {
  const taken = new Set<string>();
  return students.map(({ id, name }) => {
    const stem = [...new Set([slugOf(name), slugOf(id)])].filter(Boolean).join('_') || 'student';
    let unique = stem;
    for (let copy = 2; taken.has(unique.toLowerCase()); copy++) unique = `${stem}-${copy}`;
    taken.add(unique.toLowerCase());
    return unique;
  });
}

function slugOf(text: string, most = MAX_NAME_LETTERS): string {
  const slug = text.match(/[\p{L}\p{M}\p{N}_]+/gu)?.join('-') ?? '';
  return [...slug].slice(0, most).join('');
}

function numbered(index: number): string {
  return String(index + 1).padStart(2, '0');
}
