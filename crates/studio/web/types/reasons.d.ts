// Rules and the reasons for a decision, as src/view tells the browser of them.

/** One value's points. The terms add up to the total. */
interface Account {
  value: string;
  terms: [source: string, points: number, meaning: string | null][];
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

/** A rule laid over one subject. */
interface Match {
  rule: number;
  /** Whether it matches strictly. */
  holds: boolean;
  /** For each condition that fails, what was seen in its place. */
  failures: (string | null)[];
  vote: number | null;
  points: number | null;
  bound: [variable: string, block: number][];
  /** As in "block Y is b3". */
  standIns: string[];
}

interface Why {
  value: string;
  /** As `apply` gives it. */
  score: number;
  scoreWords: { figure: string; measure: string; withheld: string | null };
  /** It ranks and marks doubt, and is never shown as a figure. */
  certainty: number;
  /** What decided. */
  reason: string;
  cutShort: boolean;
  fired: Match[];
  second: [value: string, score: number] | null;
  tie: boolean;
  ledger: Ledger | null;
  /** The subject's own value, if the rules say another. It has an account unless the ledger has it. */
  given: { value: string; reason: string; account: Account | null } | null;
  /** That of the given value if there is one, and else the second's. */
  miss: Match | null;
}

interface Rule {
  name: string;
  concept: string;
  /** The noun of what it decides about, such as "block". */
  subject: string;
  value: string;
  text: string;
  /** The words that lead up to its conditions. */
  conclusion: string;
  words: string[];
  /** On the first rule of each concept: how its rules decide. */
  method: string | null;
  weight: number | null;
  counts: [right: number, wrong: number] | null;
  pinned: boolean;
  /** Its strict matches. */
  covers: number;
  /** In percent of their pages. */
  spots: Box[];
  quotes: string[];
}
