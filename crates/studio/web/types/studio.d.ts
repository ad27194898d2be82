// What src/studio tells the browser.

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
  /** Of the saved rules. */
  faults: Fault[];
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
