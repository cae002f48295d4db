import type { AnswerStatus, Verdict } from '@grail/model';

export interface Repeatability {
  /** Whether not knowing the outcome is as good as a failure, because nothing can have been harmed. */
  harmless: boolean;
}

export function verdictFor(answer: AnswerStatus, { harmless }: Repeatability): Verdict {
  if (answer === 'succeeded') return 'succeeded';
  return answer === 'unknown' && !harmless ? 'in_doubt' : 'failed';
}
