export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function timeMs(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export async function medianMs(runs, work) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await timeMs(() => work(run)));
  return median(times);
}

/** Prints rows of like objects as a Markdown table. */
export function printTable(rows) {
  const cell = (value) =>
    typeof value === 'number' ? Number(value.toPrecision(3)).toLocaleString('en') : (value ?? '');
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const lines = [columns, columns.map(() => '---'), ...rows.map((row) => columns.map((column) => cell(row[column])))];
  console.log(`\n${lines.map((line) => `| ${line.join(' | ')} |`).join('\n')}`);
}

/** Calls `work` `count` times, with at most `atOnce` calls under way. */
export async function inParallel(count, atOnce, work) {
  let started = 0;
  const lane = async () => {
    while (started < count) await work(started++);
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
}
