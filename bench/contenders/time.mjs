// Times one contender on one workload, in a process of its own, and sends back its steps per second.
import { inParallel, medianMs } from '../support/measure.mjs';
import { loadPeer } from '../support/peers.mjs';
import { temporaryDirectory } from '../support/worlds.mjs';

const WARM_UP_MS = 2000;
const ROUNDS = 5;

const { name, ...workload } = JSON.parse(process.argv[2]);
const { open } = await (['grail', 'bare'].includes(name) ? import(`./${name}.mjs`) : loadPeer(name));
const contender = await open({ ...workload, directory: temporaryDirectory() });
const round = () => inParallel(workload.pursuits, workload.atOnce, contender.run);
// A service runs warm, and the compiler needs longer than one round of a fast contender.
for (const until = performance.now() + WARM_UP_MS; performance.now() < until; ) await round();
const ms = await medianMs(ROUNDS, round);
process.send((workload.pursuits * workload.steps * 1000) / ms, () => process.exit(0));
