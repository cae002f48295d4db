import { proxyActivities } from '@temporalio/workflow';

const { step } = proxyActivities({ startToCloseTimeout: '1 minute' });

export async function chain(steps) {
  for (let n = 0; n < steps; n++) await step();
}
