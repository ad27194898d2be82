// What src/report tells the browser.

interface Scores {
  total: number;
  errors: number;
  macroF1: number;
  /** Over the labels with at least so many examples, where some have fewer. */
  common: { macroF1: number; examples: number } | null;
  /** The accuracy of always guessing the commonest value. */
  baseline: number;
  rows: { label: string; support: number; precision: number; recall: number; f1: number }[];
  cells: [truth: string, decided: string, count: number][];
}

interface Tally {
  decided: Counted[];
  scores: Scores | null;
}

interface ReportData {
  title: string;
  pageCount: number;
  blockCount: number;
  sampled: number;
  unread: number;
  labels: Tally;
  classes: Tally;
  pages: Page[];
  rules: Rule[];
}
