import type { Client as TypedClient } from 'pg';
import { migrate } from './schema.js';

/** The driver's published types leave these two methods out. */
export type Client = TypedClient & { ref(): void; unref(): void };

const CONNECT_TIMEOUT_MS = 10_000;
const ANSWER_TIMEOUT_MS = 30_000;
const KEEP_ALIVE_MS = 10_000;

const SETTINGS = {
  // Every statement goes by key. A plan made while the tables were small must stay right when they are large.
  plan_cache_mode: 'force_generic_plan',
  enable_seqscan: 'off',
  enable_hashjoin: 'off',
  enable_mergejoin: 'off',
  jit: 'off',
  default_transaction_isolation: 'read committed',
  // The locks last as long as the session: through a long step, and not long after its machine has vanished.
  idle_session_timeout: '0',
  tcp_keepalives_idle: '10',
  tcp_keepalives_interval: '5',
  tcp_keepalives_count: '3',
};

const CONFIGURE = `select set_config(key, value, false) from json_each_text($1)
  union all select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'`;

export async function createClient(url: string): Promise<Client> {
  const { default: pg } = await import('pg');
  return new pg.Client({
    connectionString: url,
    fallback_application_name: 'grail',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: ANSWER_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
  }) as Client;
}

export async function connect(client: Client): Promise<void> {
  await client.connect();
  await client.query(CONFIGURE, [SETTINGS]);
  await migrate(client);
}
