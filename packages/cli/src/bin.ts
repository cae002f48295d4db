#!/usr/bin/env node
import { loadMain } from './load-main.js';

await loadMain().main.runProcess();
