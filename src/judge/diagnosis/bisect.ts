/** A size that fails while the one below does not, between one that passes and one that fails. */
export async function firstFailing(
  passing: number,
  failing: number,
  fails: (size: number) => Promise<boolean>,
): Promise<number> {
  while (failing - passing > 1) {
    const middle = (passing + failing) >> 1;
    if (await fails(middle)) failing = middle;
    else passing = middle;
  }
  return failing;
}
