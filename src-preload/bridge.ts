export interface OpenRequest {
  path: string;
  isFolder: boolean;
  /** How many more were named with it. The window holds one case, so they are left. */
  others: number;
}

/** The few native things that the page cannot do itself. Absent in a browser. */
export interface DesktopBridge {
  /** The window's credential. */
  getToken(): Promise<string>;
  /** The native folder dialog; null if dismissed. */
  chooseFolder(): Promise<string | null>;
  pathOfFile(file: File): string;
  /** Waits until the system asks the app to open something, as after a double click on a mesh. */
  nextOpenRequest(): Promise<OpenRequest>;
}
