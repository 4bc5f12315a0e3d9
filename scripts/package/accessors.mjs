// A bundler keeps every field of a record. This drops those of the layout's cursors that only kernels need.
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { translateLayout } from '../kernels/layout.mjs';

/** A field is kept if the library has its name anywhere. */
function findNames(program) {
  const names = { read: new Set(), made: new Set() };
  const visit = (node) => {
    if (ts.isIdentifier(node) || ts.isStringLiteralLike(node)) names.read.add(node.text);
    if (ts.isNewExpression(node)) names.made.add((node.expression.name ?? node.expression).text);
    ts.forEachChild(node, visit);
  };
  for (const file of program.getSourceFiles()) {
    if (!file.isDeclarationFile && !/src\/(view|scenes)\/|\/generated\//.test(file.fileName)) visit(file);
  }
  return names;
}

/** The text of the generated layout, with only what `program` uses. */
export function trimLayout(program) {
  const names = findNames(program);
  const uses = { record: (name) => names.made.has(name), field: (name) => names.read.has(name) };
  return translateLayout(readFileSync('src/kernels/assembly/layout.ts', 'utf8'), uses);
}
