// The modules that build.js supplies.

declare module "built:version" {
  /** Changes with the files that are fetched, so that no cache mixes two builds. */
  export const version: string;
}

declare module "built:contents" {
  /** Each file's path from the project's root, and its text. */
  export const examples: [string, string][];
  /** Each lesson's path under docs/, and its title. */
  export const lessons: [string, string][];
}

declare module "built:minir" {
  export interface Minir {
    _answerRequest(): void;
    HEAPU8: Uint8Array;
    FS: {
      mkdirTree(path: string): void;
      chdir(path: string): void;
      readdir(path: string): string[];
      readFile(path: string): Uint8Array;
      writeFile(path: string, data: string | Uint8Array): void;
      unlink(path: string): void;
    };
  }
  export default function start(options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<Minir>;
}
