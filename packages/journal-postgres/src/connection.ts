import { setTimeout as sleep } from 'node:timers/promises';
import { GrailError, isGrailError, messageOf } from '@grail/model';
import type { QueryConfig, QueryResultRow } from 'pg';
import { type Client, connect, createClient } from './connect.js';

const PATIENCE_MS = 60_000;
const RETRY_MS = 100;
/** SQLSTATEs: a broken connection, a deadlock, no free connection, a server that is stopping or starting. */
const PASSING = /^(08...|40P01|53300|57P0[123])$/;

/** Shared by a store's connections. */
export interface Server {
  readonly url: string;
  hasAnswered: boolean;
}

/** What a session must hold. It is run on each new session, and a lost session is replaced at once while it exists. */
type Restore = () => QueryConfig | undefined;

/** One session at a time, which runs statements in turn. A statement may run twice, so each must be safe to repeat. */
export class Connection {
  readonly #server: Server;
  readonly #restore: Restore | undefined;
  #client: Client | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(server: Server, restore?: Restore) {
    this.#server = server;
    this.#restore = restore;
  }

  query<Row extends QueryResultRow>(statement: QueryConfig): Promise<Row[]> {
    return this.inTurn(async (client) => (await client.query<Row>(statement)).rows);
  }

  /** Gives `work` the session to itself. Time spent waiting for the turn counts against the patience. */
  inTurn<T>(work: (client: Client) => Promise<T>, patienceMs: number = PATIENCE_MS): Promise<T> {
    const deadline = performance.now() + patienceMs;
    const result = this.#turn.then(() => this.#persist(work, deadline));
    this.#turn = result.catch(() => {});
    return result;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#turn;
    const client = this.#client;
    this.#client = undefined;
    client?.ref();
    await client?.end();
  }

  async #persist<T>(work: (client: Client) => Promise<T>, deadline: number): Promise<T> {
    for (;;) {
      try {
        const client = this.#client ?? (await this.#connect());
        client.ref();
        return await work(client).finally(() => client.unref());
      } catch (error) {
        if (isGrailError(error)) throw error;
        const state = sqlStateOf(error);
        // A server that has never answered is more likely mistyped than restarting.
        const mayPass = state === undefined ? this.#server.hasAnswered : PASSING.test(state);
        if (mayPass && state !== '40P01') this.#drop(this.#client);
        if (!mayPass || performance.now() >= deadline) throw failure(messageOf(error));
        await sleep(RETRY_MS);
      }
    }
  }

  async #connect(): Promise<Client> {
    if (this.#isClosed) throw failure('the store is closed');
    const client = await createClient(this.#server.url);
    client.on('error', () => this.#drop(client));
    try {
      await connect(client);
      const restore = this.#restore?.();
      if (restore) await client.query(restore);
    } catch (error) {
      void client.end();
      throw error;
    }
    this.#server.hasAnswered = true;
    this.#client = client;
    return client;
  }

  #drop(client: Client | undefined): void {
    if (!client || client !== this.#client) return;
    this.#client = undefined;
    void client.end();
    this.#reviveSoon();
  }

  #reviveSoon(): void {
    setTimeout(() => {
      if (!this.#isClosed && this.#restore?.()) this.inTurn(async () => {}, 0).catch(() => this.#reviveSoon());
    }, RETRY_MS).unref();
  }
}

function sqlStateOf(error: unknown): string | undefined {
  const { severity, code } = error as { severity?: string; code?: string };
  return severity === undefined ? undefined : code;
}

/** The driver's error is not kept as the cause, as its fields can hold the URL. */
function failure(reason: string): GrailError {
  const plain = reason.includes('client password must be') ? 'it needs a password, in the URL or PGPASSWORD' : reason;
  return new GrailError('WRITE_FAILED', `Cannot use the journal in Postgres: ${plain}`);
}
