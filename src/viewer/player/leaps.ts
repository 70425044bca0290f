import { useRef } from 'preact/hooks';

type Landing<Move> = readonly [step: bigint, as?: Move];

/** Leaps whose end the worker must find. They queue up, so that each starts where the last lands. */
export function useLeaps<Move>(
  step: bigint,
  seek: (step: bigint, as?: Move) => void,
): (find: (from: bigint) => Promise<Landing<Move>>) => void {
  const landing = useRef<Promise<bigint> | undefined>(undefined);
  return (find) => {
    const next = (landing.current ?? Promise.resolve(step)).then(async (from) => {
      const [target, as] = await find(from).catch((): Landing<Move> => [from]);
      if (landing.current === next) landing.current = undefined;
      seek(target, as);
      return target;
    });
    landing.current = next;
  };
}
