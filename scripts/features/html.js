/** The features in elements and their attributes. */

import { readFileSync } from "node:fs";
import { known } from "./mdn.js";

/** @returns {import("./mdn.js").Use[]} */
export function htmlFeatures(file) {
  const text = readFileSync(file, "utf8");
  return [...text.matchAll(/<(\w+)([^>]*)>/g)].flatMap(({ 1: tag, 2: rest, index }) => {
    const line = text.slice(0, index).split("\n").length;
    const attributes = [...rest.matchAll(/([\w-]+)(?:="[^"]*")?/g)].map((found) => found[1]);
    return elementFeatures(tag, attributes).map((feature) => ({ file, line, feature }));
  });
}

/**
 * @param {string} tag
 * @param {string[]} attributes
 */
export function elementFeatures(tag, attributes) {
  const element = known(`html.elements.${tag}`, `svg.elements.${tag}`);
  const ofAttribute = (name) =>
    name.startsWith("on")
      ? eventFeature(name.slice(2))
      : known(`${element}.${name}`, `${element?.split(".")[0]}.global_attributes.${name}`);
  return [element, ...attributes.map(ofAttribute)];
}

/** @param {string} name */
export function eventFeature(name) {
  const sources = ["Element", "HTMLElement", "Document", "Window"];
  return known(...sources.map((source) => `api.${source}.${name}_event`));
}
