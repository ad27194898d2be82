// What src/studio tells the browser, and what it is asked.

/** One of the four things that can be said about a page, named as its concept is in rules. */
type Task = "label" | "class" | "line_label" | "link";

interface Trial {
  page: string;
  right: number;
  total: number;
}

/** How far a task has got. */
interface Progress {
  /** Names by their keys. An empty one is a key that is free. */
  keys: string[];
  names: Counted[];
  /** How many pages it can be done on. */
  pages: number;
  done: number;
  trials: Trial[];
}

/** Saved labels whose page is not where it was. */
interface Stray {
  name: string;
  found: string | null;
}

interface State {
  folder: string;
  tasks: Record<Task, Progress>;
  learning: boolean;
  /** These two count the models and the changes, from any tab. */
  model: number;
  edits: number;
  /** It changes when a name does. */
  renamed: number;
  problem: string | null;
  /** Of the saved rules. */
  faults: Fault[];
  strays: Stray[];
  /** The titles of the steps. */
  undo: string | null;
  redo: string | null;
}

interface OpenPage extends Page {
  lines: Line[];
  links: Link[];
  /** The positions of the blocks as they are read. */
  order: number[];
  isDone: Record<Task, boolean>;
  /** Whether its blocks are no longer its file's. */
  isReshaped: boolean;
  /** Whether its blocks were done when it was opened. The server does not say. */
  wasDone?: boolean;
  rules: Rule[];
  model: number;
  edits: number;
}

/** Without the id of a block or a line, it is about the page's class. */
interface Change {
  id: string | null;
  from: string;
  to: string;
}

/** The ids at both ends of a link. */
type Ends = [from: string, to: string];

/** It splits a block across or down, or draws one. */
type Tool = "across" | "down" | "draw";

type Edit =
  | { merge: { ids: string[] } }
  | { split: { id: string; cut: { across: number } | { down: number } } }
  | { draw: { edges: Box } }
  | { resize: { id: string; edges: Box } }
  | { remove: { ids: string[] } }
  | { recast: { ids: string[]; kind: string } };

/** What was undone or done again. */
interface Step {
  title: string;
  task: Task;
  page: string | null;
}

/** A place to go to. */
interface Stop {
  page: string;
  task?: Task;
  /** The block or line to select. */
  id?: string | null;
}

/** A list that the user goes through, in place of the studio's choice of pages. */
interface Walk {
  title: string;
  stops: Stop[];
  at: number;
}

interface Search {
  task: Task;
  text: string;
  label?: string;
  class?: string;
  progress: string;
  skip: number;
}

/** A page in the list. One that is not held has only its name. */
interface Listed {
  name: string;
  size?: Size;
  blocks?: { box: Box; label: string }[];
  class?: string | null;
  isClassGiven?: boolean;
  isDone?: boolean;
  doubts?: number;
  quote?: string | null;
}

interface Found {
  total: number;
  names: string[];
  pages: Listed[];
  /** How many pages are known by their names alone. */
  unsearched: number;
}

/** A given label that the rules doubt. */
interface Slip {
  page: string;
  task: Task;
  id: string | null;
  text: string;
  given: string;
  suggested: string;
}

interface Formats {
  folder: string;
  roles: string[];
  /** The role that each label has by its name. */
  labels: Record<string, string | null>;
}

interface Documents {
  format: string;
  isOneFile: boolean;
  hasRowForPage: boolean;
  dropped: string[];
  roles: Record<string, string>;
}

interface Exported {
  model: string | null;
  place: string;
  files: number;
  pages: number;
  labelled: number;
  problems: string[];
  leftOut: Record<string, number>;
}
