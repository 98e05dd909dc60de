// What the service offers beside its tools. `help/` provides it and `api/` carries it.

/** Calls a tool as the reader would, and throws its failure. */
export type ToolCaller = (name: string, input: object) => Promise<unknown>;

export interface Resource {
  /** With one `{variable}`, it stands for a family of resources. */
  uri: string;
  name: string;
  description: string;
  mimeType: string;
  read(call: ToolCaller, variable: string): Promise<string>;
}

export interface Prompt {
  name: string;
  description: string;
  arguments: { name: string; description: string; required?: boolean }[];
  write(given: Partial<Record<string, string>>): string;
}

/** The documentation as files, by their paths below /docs/. */
export interface DocsSite {
  /** False for what ships with the window, and so tells nothing about this machine. */
  needsToken(path: string): boolean;
  file(path: string): Promise<{ mediaType: string; body: string | Uint8Array<ArrayBuffer> }>;
}

export interface Guidance {
  resources: Resource[];
  prompts: Prompt[];
  site: DocsSite;
}
