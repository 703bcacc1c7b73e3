/** The features that a style sheet uses. */

import { readFileSync } from "node:fs";
import { parse, property, walk } from "css-tree";
import { known, nearest } from "./mdn.js";

/** MDN keeps some units in families. */
const UNITS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^cq/, "container_query_length_units"],
];

/** @returns {import("./mdn.js").Use[]} */
export function cssFeatures(file) {
  const uses = [];
  const sheet = parse(readFileSync(file, "utf8"), { positions: true, parseCustomProperty: true });
  walk(sheet, function (node) {
    const feature = featureOf(node, this);
    // What has one maker's prefix is meant to be passed over by the other browsers.
    if (!feature || /\.-\w/.test(feature)) return;
    const prefixes = node.type === "Declaration" ? prefixesOf(node, this.block) : [];
    uses.push({ file, line: node.loc.start.line, feature, prefixes });
  });
  return uses;
}

function featureOf(node, { declaration, rule }) {
  const inProperty = `css.properties.${declaration?.property}.${node.name}`;
  switch (node.type) {
    case "Declaration":
      return `css.properties.${node.property}`;
    case "Identifier":
      return known(inProperty, `css.types.global_keywords.${node.name}`);
    case "Function":
      return known(inProperty) ?? nearest("css.types", node.name);
    case "Dimension":
      return `css.types.length.${UNITS.find(([start]) => start.test(node.unit))?.[1] ?? node.unit}`;
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return `css.selectors.${node.name}`;
    case "Atrule":
      return rule ? "css.selectors.nesting" : `css.at-rules.${node.name}`;
    case "Feature":
      return `css.at-rules.media.${node.name.replace(/^(min|max)-/, "")}`;
    case "FeatureRange":
      return "css.at-rules.media.range_syntax";
    case "NestingSelector":
      return "css.selectors.nesting";
    case "Raw": // the parser leaves a nested rule without an ampersand unread
      return rule && node.value.includes("{") ? "css.selectors.nesting" : undefined;
  }
}

function prefixesOf(declaration, block) {
  return (block?.children.toArray() ?? [])
    .map((other) => property(other.property ?? ""))
    .filter(({ basename }) => basename === declaration.property)
    .map(({ vendor }) => vendor);
}
