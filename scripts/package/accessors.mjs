// A bundler keeps every member of a class. This drops those of the layout's cursors that only kernels need.
import ts from 'typescript';

/** A getter is kept if the library has its name anywhere, and a setter if it assigns to it or has it as a string. */
function findNames(program) {
  const names = { get: new Set(), set: new Set(), new: new Set() };
  const visit = (node) => {
    if (ts.isIdentifier(node) || ts.isStringLiteralLike(node)) names.get.add(node.text);
    if (ts.isStringLiteralLike(node)) names.set.add(node.text);
    if (ts.isPropertyAccessExpression(node) && ts.isAssignmentTarget(node)) names.set.add(node.name.text);
    if (ts.isNewExpression(node)) names.new.add((node.expression.name ?? node.expression).text);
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
    .replace(/^export class (\w+) \{\n.*BYTES = (\d+);[\s\S]*?^\}/gm, (cursor, name, bytes) =>
      names.new.has(name) ? cursor : `export const ${name} = { BYTES: ${bytes} };`,
    )
    .replace(/^ {2}([gs]et) (\w+)\(.*\n/gm, (line, kind, field) => (names[kind].has(field) ? line : ''));
}
