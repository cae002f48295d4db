import type { Workers } from '@grail/model';
import { Client, Connection } from '@temporalio/client';
import { connectionOptions, type TemporalWorkers } from './connection.js';

// Connecting costs more than the signal. An idle connection does not keep the process alive.
const connections = new Map<string, Connection>();

/** The host option `wake`: signals the pursuit's workflow, and starts one if none is running. */
export async function wake(id: string, recorded: Workers): Promise<void> {
  const workers = recorded as TemporalWorkers;
  const { address, namespace, taskQueue } = workers;
  const connection = connections.get(address) ?? Connection.lazy(connectionOptions(workers));
  connections.set(address, connection);
  try {
    await connection.ensureConnected();
    await new Client({ connection, namespace }).workflow.signalWithStart('pursuit', {
      workflowId: `${taskQueue}/${id}`,
      taskQueue,
      args: [id],
      signal: 'wake',
      // How long a worker that dies between two turns holds the pursuit up.
      workflowTaskTimeout: '5 seconds',
    });
  } catch (error) {
    // A connection remembers its failure. The next one also reads any new credentials.
    if (connections.get(address) === connection) connections.delete(address);
    await connection.close();
    throw error;
  }
}
