export { type JournalStoreSuite, testJournalStore } from './journal-store/suite.js';
