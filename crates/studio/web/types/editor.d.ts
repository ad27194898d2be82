// What src/studio/pinned.rs tells the browser.

interface Fault {
  message: string;
  span?: [number, number];
  line?: number;
  /** The rules can be saved and used in spite of it. */
  isWarning?: boolean;
}

type PinMode = "save" | "saveUnlessWarned" | "check";
