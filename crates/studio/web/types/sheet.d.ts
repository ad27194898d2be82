// Drawing a page.

/** How a block is drawn. */
interface Mark {
  label: string;
  isSuggested: boolean;
  /** The certainty of a doubtful decision. */
  doubt?: number;
  /** The true label of a block that was decided wrongly. */
  truth?: string;
}

/** The page as it is drawn, for whatever lies over it. */
interface Canvas {
  width: number;
  height: number;
  /** Pixels for each unit of the page. */
  scale: number;
  /** From the page's unit to pixels from the paper's corner. */
  scaled(box: Box): Box;
}

/** Where a block's tag stands: in which margin, and how far its middle is below the paper's top. */
interface TagPlace {
  block: number;
  isLeft: boolean;
  y: number;
}

/** A page as its tags need it, in pixels. */
interface TaggedPage {
  boxes: Box[];
  marks: Mark[];
  labels: string[];
  width: number;
  height: number;
  /** That of the paper with its margins. */
  sheetWidth: number;
}
