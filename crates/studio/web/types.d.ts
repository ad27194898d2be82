// What src/view.rs, src/report and src/studio tell the browser. A label is a name, "" for none, or "?" for not judged.

/** Left, top, right and bottom. */
type Box = [number, number, number, number];
type Size = [number, number];
type Counted = [name: string, count: number];

/** One value's points. The terms add up to the total. */
interface Account {
  value: string;
  terms: [source: string, points: number][];
  total: number;
}

/** The sums of the two best values, where clauses are weighted. */
interface Ledger {
  decimals: number;
  reason: string;
  withheld: boolean;
  leader: Account;
  second: Account | null;
}

interface Why {
  value: string;
  certainty: number;
  cutShort: boolean;
  fired: { rule: number; vote: number | null; points: number | null; bound: [variable: string, block: number][] }[];
  second: [value: string, score: number] | null;
  tie: boolean;
  ledger: Ledger | null;
  miss: { rule: number; failures: (string | null)[] } | null;
}

/** A block with its label, or a page with its class. */
interface Subject {
  label: string;
  why: Why | null;
}

interface Block extends Subject {
  id: string;
  box: Box;
  kind: string;
  text: string;
}

interface Picture {
  address: string;
  size: Size;
}

interface Page extends Subject {
  name: string;
  size: Size;
  blocks: Block[];
  picture?: Picture | null;
  problem?: string;
}

interface Rule {
  name: string;
  concept: string;
  value: string;
  text: string;
  words: string[];
  weight: number | null;
  counts: [right: number, wrong: number] | null;
  pinned: boolean;
  covers: number;
  /** In percent of their pages. */
  spots: Box[];
  quotes: string[];
}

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

interface Trial {
  page: string;
  right: number;
  total: number;
}

interface State {
  folder: string;
  found: number;
  done: string[];
  labels: Counted[];
  classes: Counted[];
  trials: Trial[];
  learning: boolean;
  model: number;
  problem: string | null;
}

interface OpenPage extends Page {
  rules: Rule[];
  model: number;
}

/** Without a block, it is about the page's class. */
interface Change {
  block: number | null;
  from: string;
  to: string;
}

interface Fault {
  message: string;
  span?: [number, number];
}

/** How a block is drawn. */
interface Mark {
  label: string;
  isSuggested: boolean;
  /** The certainty of a doubtful decision. */
  doubt?: number;
  /** The true label of a block that was decided wrongly. */
  truth?: string;
}
