/** The few native things that the page cannot do itself. Absent in a browser. */
export interface DesktopBridge {
  /** The window's credential. */
  getToken(): Promise<string>;
  /** The native folder dialog; null if dismissed. */
  chooseFolder(): Promise<string | null>;
  pathOfFile(file: File): string;
}
