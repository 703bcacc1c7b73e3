/** The features that scripts use. TypeScript tells whose method `list.with` or `form.reset` is. */

import { readFileSync } from "node:fs";
import { transformSync } from "esbuild";
import * as is from "typescript/ast/is";
import { API } from "typescript/sync";
import { elementFeatures, eventFeature } from "./html.js";
import { known } from "./mdn.js";

const OPTIONS = {
  allowJs: true,
  checkJs: true,
  lib: ["lib.esnext.d.ts", "lib.dom.d.ts"],
  types: [],
};

/** @returns {Generator<import("./mdn.js").Use>} */
export function* scriptFeatures(files) {
  const compiler = new API();
  const program = compiler.createProgram(files, OPTIONS);
  const { checker } = program.getProject();
  for (const file of files) {
    const source = program.getSourceFile(file);
    for (const node of descendants(source)) {
      const line = source.text.slice(0, node.end).split("\n").length;
      for (const feature of featuresOf(node, checker)) yield { file, line, feature };
    }
  }
  compiler.close();
}

/** Syntax is too new if esbuild would rewrite it for these browsers. */
export function* syntaxFaults(file, { safari_ios, safari, chrome, firefox }) {
  const oldest = [`ios${safari_ios}`, `safari${safari}`, `chrome${chrome}`, `firefox${firefox}`];
  // For `\p{L}` esbuild asks for the newest tables of Unicode, though the syntax is old.
  const supported = { "regexp-unicode-property-escapes": true };
  const [written, lowered] = ["esnext", oldest].map((target) =>
    transformSync(readFileSync(file, "utf8"), { target, supported }).code.split("\n"),
  );
  const changed = written.find((line) => !lowered.includes(line));
  if (changed) yield `${file}: the syntax is too new near: ${changed.trim()}`;
}

function descendants(node, found = []) {
  node.forEachChild((child) => {
    found.push(child);
    descendants(child, found);
  });
  return found;
}

function featuresOf(node, checker) {
  if (is.isCallExpression(node)) return namedInCall(node);
  if (!is.isIdentifier(node)) return [];
  const { parent } = node;
  // `navigator.share?.()` does without what is not there.
  const use = is.isPropertyAccessExpression(parent) && parent.name === node ? parent : node;
  if (use !== node && use.parent.questionDotToken && use.parent.expression === use) return [];
  const symbol = is.isObjectBindingPattern(parent.parent)
    ? checker.getPropertyOfType(checker.getTypeAtLocation(parent.parent), node.text)
    : checker.getSymbolAtLocation(node);
  const declared = symbol?.declarations.find(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path));
  if (!declared) return [];
  const receiver = use !== node && checker.getTypeAtLocation(use.expression).getSymbol()?.name;
  return [featureOf(node.text, declared.resolve().parent, receiver)];
}

/** Elements and events are named in strings: `h("dialog.menu", {onclose})`. */
function namedInCall({ expression, arguments: [first, second] }) {
  if (!first || !is.isStringLiteral(first)) return [];
  const called = (expression.name ?? expression).text;
  if (called === "addEventListener") return [eventFeature(first.text)];
  if (called !== "h") return [];
  const attributes = [...(second?.properties ?? [])].flatMap(({ name }) => name?.text ?? []);
  return elementFeatures(first.text.split(".")[0], attributes);
}

/** A name that TypeScript's library declares within `owner`, as used on a `receiver`. */
function featureOf(name, owner, receiver) {
  if (is.isTypeLiteralNode(owner)) return known(`api.${owner.parent.name?.text}.${name}_static`);
  if (!is.isInterfaceDeclaration(owner)) {
    const groups = ["api", "api.Window", "javascript.builtins", "javascript.builtins.Intl"];
    return known(...groups.map((group) => `${group}.${name}`));
  }
  const member = name.replace(/^on([a-z]+)$/, "$1_event");
  const builtin = owner.name.text
    .replace(/^Readonly|Constructor$|(?<=Iterator)Object$/g, "")
    .replace(/^\w+\dArray$/, "TypedArray");
  const own = known(`api.${owner.name.text}.${member}`, `javascript.builtins.${builtin}.${member}`);
  // MDN lists what a mixin declares under the interfaces that have it.
  return (
    own ??
    known(...[receiver, ...heirsOf(owner)].map((heir) => `api.${heir}.${member}`), `api.${member}`)
  );
}

function heirsOf(mixin) {
  const inherits = ({ heritageClauses }) =>
    heritageClauses?.[0].types.some(
      (type) => (type.expression ?? type.typeName).text === mixin.name.text,
    );
  return [...(mixin.parent.statements ?? [])].filter(inherits).map(({ name }) => name.text);
}
