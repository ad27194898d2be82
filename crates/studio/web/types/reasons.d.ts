// Rules and the reasons for a decision, as src/view tells the browser of them.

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
