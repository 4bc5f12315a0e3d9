// The package's entries and all that they import, as the TypeScript compiler reads them.
import { resolve } from 'node:path';
import ts from 'typescript';

export const ENTRIES = ['src/index.ts', 'src/view/index.ts', 'src/scenes/index.ts'].map((path) => resolve(path));

export function readProgram() {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, resolve('.'));
  const declarations = { declaration: true, emitDeclarationOnly: true, noCheck: true };
  return ts.createProgram([...ENTRIES, resolve('workers/index.ts')], { ...options, ...declarations });
}
