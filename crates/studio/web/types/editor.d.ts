// What src/studio/pinned.rs tells the browser.

interface Fault {
  message: string;
  span?: [number, number];
}
