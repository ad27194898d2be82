// What src/report tells the browser, and what the report makes of it.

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

/** One concept over all the input. The value "" is "none of these", or `false`. */
interface Tally {
  concept: string;
  isBoolean: boolean;
  decided: Counted[];
  doubtful: Counted[];
  scores: Scores | null;
}

/** A row of a table, or a head of another example. */
interface TableRow {
  name: string;
  concept: string;
  /** These two as in a tally. */
  value: string;
  truth: string | null;
  why: Why;
  /** For each of the report's columns. */
  cells: string[];
}

interface CommonData {
  title: string;
  unread: number;
  rules: Rule[];
  /** For each rule, how many decisions it covers in all the input. Lines and links are not counted. */
  covered: number[];
}

interface PagesData extends CommonData {
  unit: "page";
  pageCount: number;
  blockCount: number;
  sampled: number;
  labels: Tally;
  classes: Tally;
  pages: Page[];
}

interface RowsData extends CommonData {
  unit: "row" | "example";
  rowCount: number;
  /** What of the input was not read, and why. */
  skipped: string;
  concepts: Tally[];
  columns: string[];
  rows: TableRow[];
}

type ReportData = PagesData | RowsData;

/** One decision. */
interface Verdict {
  concept: string;
  value: string;
  /** What a person said, if anything. */
  truth?: string;
  why: Why;
  /** The position of its block, if it is about one. */
  block?: number;
}

/** A page or a row that the report holds. */
interface Case {
  /** What the address calls it. */
  key: string;
  /** Its position among the report's pages or rows. */
  at: number;
  /** The class, and then the blocks in reading order. */
  verdicts: Verdict[];
}

/** Where the reader is. Either `rule` or `concept` with `value`, and perhaps `truth`, picks out some decisions. */
interface Place {
  view?: string;
  /** A case's key. */
  at?: string;
  /** A block's id, or "" for the page itself. */
  block?: string;
  rule?: string;
  concept?: string;
  value?: string;
  truth?: string;
}

/** The decisions that a place picks out. */
interface Filter {
  picks(verdict: Verdict): boolean;
  /** The cases that have any. */
  cases: Case[];
  /** How many the report holds, and how many the input has. */
  shown: number;
  total: number;
  concept: string;
}

/** The pages or the rows, as the report's frame uses them. */
interface CaseView {
  /** What has the focus while they are looked at. */
  host: HTMLElement;
  draw(place: Place): void;
  keys: Record<string, (event: { shiftKey: boolean }) => void>;
}
