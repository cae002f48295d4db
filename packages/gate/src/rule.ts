export interface Rule {
  scheme: string;
  /** `*` stands for any text within a part, and a last part `**` for any further parts. */
  parts: string[];
}

/** Normalises the pattern of a rule, as only the binding for its scheme knows how. */
export type RuleParser = (scheme: string, pattern: string) => string[];

export function parseRule(text: string, parser: RuleParser): Rule {
  const [scheme = '', ...rest] = text.trim().split(':');
  const pattern = rest.length === 0 ? '*' : rest.join(':').trim();
  if (pattern === '') throw new Error(`nothing follows "${scheme}:"`);
  return { scheme, parts: pattern === '*' ? ['**'] : parser(scheme, pattern) };
}
