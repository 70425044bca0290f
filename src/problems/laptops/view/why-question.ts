import { useMemo, useState } from 'preact/hooks';
import { rivalsOf } from '../shortage';
import type { LaptopsData } from '../trace';
import type { Frame } from '../../../viewer/player/player';
import { augmentationSentence, laptopName, shortageSentence } from './words';

/** The laptop, or the group of the shortage, that the user asked about. */
type Subject = { readonly laptop?: number; readonly group?: number };

export interface WhyQuestion extends Subject {
  /** The types that prove the answer given, where it is a shortage. */
  readonly proof?: ReadonlySet<number>;
  readonly answer?: string;
  /** Asking the same again withdraws the question. */
  readonly ask: (subject: Subject) => void;
}

/** "Why this one?" It holds for one step, and only the last step can prove that there is no way. */
export function useWhyQuestion(
  { trace, step, position }: Frame<LaptopsData>,
  seek: (step: bigint) => void,
): WhyQuestion {
  const { laptopsCase, groups } = trace.overview;
  const [asked, setAsked] = useState<Subject & { trace: object; step: bigint }>();
  const { laptop, group }: Subject = asked?.trace === trace && asked.step === step ? asked : {};

  const reply = useMemo(() => {
    const connection = position.find((each) => each.laptop === laptop);
    if (connection)
      return { answer: `${augmentationSentence(laptopsCase, { changes: [connection] })}.` };
    const proof =
      laptop === undefined ? groups[group ?? -1] : rivalsOf(laptopsCase, position, laptop);
    if (!proof) return {};
    const question = laptop === undefined ? '' : `Why ${laptopName(laptopsCase, laptop)}? `;
    return { proof: new Set(proof.types), answer: question + shortageSentence(laptopsCase, proof) };
  }, [laptop, group, position]);

  function ask(subject: Subject): void {
    if (subject.laptop === laptop && subject.group === group) return setAsked(undefined);
    const hasPower = position.some((each) => each.laptop === subject.laptop);
    setAsked({ ...subject, trace, step: hasPower ? step : trace.steps });
    seek(hasPower ? step : trace.steps);
  }
  return { laptop, group, ...reply, ask };
}
