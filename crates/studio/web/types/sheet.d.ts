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
