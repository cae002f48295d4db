import type { Workers } from '@grail/model';
import { Client, Connection } from '@temporalio/client';
import { connectionOptions, type TemporalWorkers } from './connection.js';

/** The host option `wake`: signals the pursuit's workflow, and starts one if none is running. */
export async function wake(id: string, recorded: Workers): Promise<void> {
  const workers = recorded as TemporalWorkers;
  const { namespace, taskQueue } = workers;
  const connection = await Connection.connect(connectionOptions(workers));
  try {
    await new Client({ connection, namespace }).workflow.signalWithStart('pursuit', {
      workflowId: `${taskQueue}/${id}`,
      taskQueue,
      args: [id],
      signal: 'wake',
      // How long a worker that dies between two turns holds the pursuit up.
      workflowTaskTimeout: '5 seconds',
    });
  } finally {
    await connection.close();
  }
}
