// A page, as src/view tells the browser of it. A label is a name, "" for none, or "?" for not judged.

/** Left, top, right and bottom. */
type Box = [number, number, number, number];
type Size = [number, number];
type Counted = [name: string, count: number];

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

interface Line extends Block {
  /** The position of its block. */
  block: number;
}

/** One that is given or suggested, between the blocks at these positions. Its label is "true" if it is given. */
interface Link extends Subject {
  from: number;
  to: number;
}

interface Picture {
  address: string;
  size: Size;
}

interface Page extends Subject {
  name: string;
  size: Size;
  blocks: Block[];
  lines?: Line[];
  links?: Link[];
  picture?: Picture | null;
  problem?: string;
}
