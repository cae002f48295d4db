const CENTS_PER_KG = new Map([
  ['domestic', 250],
  ['europe', 600],
]);

export function lookUpRate({ zone }) {
  if (!CENTS_PER_KG.has(zone)) throw new Error(`no carrier serves ${zone}`);
  return { centsPerKg: CENTS_PER_KG.get(zone) };
}

export function quote({ parcelKg, centsPerKg }) {
  return { cents: Math.ceil(parcelKg * centsPerKg) };
}
