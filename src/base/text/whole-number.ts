const POWER = /^(\d{1,4})\^(\d{1,4})(?:\+(\d+))?$/;

/** A number as someone types it to go to a step: "1,000", "10^250" or "10^250+99". */
export function parseWhole(text: string): bigint | undefined {
  const bare = text.replace(/[\s,_]/g, '');
  const [isPower, base, exponent, offset = 0] = POWER.exec(bare) ?? [];
  if (isPower) return BigInt(base) ** BigInt(exponent) + BigInt(offset);
  return /^\d+$/.test(bare) ? BigInt(bare) : undefined;
}
