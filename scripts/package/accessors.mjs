// A bundler keeps every field of a record. This drops those of the layout's cursors that only kernels need.
import ts from 'typescript';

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
  const { text } = program.getSourceFiles().find(({ fileName }) => fileName.endsWith('generated/layout.ts'));
  return text
    .replace(/cursorClass<(\w+)>\((\d+)[^)]*\)/g, (call, name, bytes) =>
      names.made.has(name) ? call : `{ BYTES: ${bytes} }`,
    )
    .replace(/^ {2}(\w+): \d+,\n/gm, (line, field) => (names.read.has(field) ? line : ''));
}
