/** The package's interface: each entry's exports, and every declaration that they reach. */
import { readFileSync } from "node:fs";
import ts from "typescript";

type Entry = string | { readonly types: { readonly default: string } };

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

function statementOf(node: ts.Node): ts.Node {
  return ts.isSourceFile(node.parent) ? node : statementOf(node.parent);
}

/** `read` gives the text of package.json and of the built declarations. */
export function typescriptReport(
  read = (path: string): string => readFileSync(path, "utf8"),
): string {
  const entries = Object.entries(JSON.parse(read("package.json")).exports as Record<string, Entry>);
  const typesOf = (entry: Entry): string[] =>
    typeof entry === "object" ? [entry.types.default] : [];
  // Without the standard library, the walk below ends where this package does.
  const options = { noLib: true, types: [], module: ts.ModuleKind.NodeNext };
  const host = ts.createCompilerHost(options);
  host.getSourceFile = (path, version) => ts.createSourceFile(path, read(path), version, true);
  const program = ts.createProgram(
    entries.flatMap(([, entry]) => typesOf(entry)),
    options,
    host,
  );
  const checker = program.getTypeChecker();
  const reached = new Set<ts.Node>();

  function statementsOf(symbol: ts.Symbol | undefined): ts.Node[] {
    const target =
      symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    return (target?.declarations ?? []).filter((node) => !ts.isSourceFile(node)).map(statementOf);
  }

  function reach(statement: ts.Node): void {
    if (reached.has(statement)) return;
    reached.add(statement);
    statement.forEachChild(function visit(node): void {
      if (ts.isIdentifier(node)) statementsOf(checker.getSymbolAtLocation(node)).forEach(reach);
      node.forEachChild(visit);
    });
  }

  const print = (node: ts.Node): string =>
    printer
      .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
      .replace(/^(export )?(declare )?/, "");

  /** A constant stands with its entry, for two entries may give one name different types. */
  function lineOf(symbol: ts.Symbol): string {
    const statements = statementsOf(symbol);
    if (statements.length === 0) throw new Error(`The export ${symbol.name} has no declaration.`);
    statements.forEach(reach);
    const isTypeOnly = symbol.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration);
    const constant = statements.find(ts.isVariableStatement);
    return `  ${isTypeOnly ? "type " : ""}${symbol.name}${constant ? ` is ${print(constant)}` : ""}`;
  }

  const sections = entries.map(([path, entry]) => {
    const files = typesOf(entry).map((name) => program.getSourceFile(name) as ts.SourceFile);
    const exported = files.flatMap((file) =>
      checker.getExportsOfModule(checker.getSymbolAtLocation(file) as ts.Symbol),
    );
    const conditions = typeof entry === "object" ? ` (${Object.keys(entry).join(", ")})` : "";
    return [`entry ${path}${conditions}`, ...exported.map(lineOf).sort()].join("\n");
  });
  const declarations = [...reached].filter((node) => !ts.isVariableStatement(node)).map(print);
  return `${[...sections, ...new Set(declarations.sort())].join("\n\n")}\n`;
}
