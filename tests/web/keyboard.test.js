import assert from "node:assert/strict";
import { test } from "node:test";
import { shortcutOf } from "../../src/goldener_drache/web/js/lib/keyboard.js";

for (const [layout, key, code, shortcut] of [
  ["English", "l", "KeyL", "L"],
  ["Arabic", "م", "KeyL", "L"],
  ["Arabic", "٢", "Digit2", "2"],
  ["Russian", "я", "KeyZ", "Z"],
  ["German", "z", "KeyY", "Z"],
  ["French", "&", "Digit1", "1"],
  ["French", "-", "Digit6", "-"],
  ["Dvorak", ";", "KeyZ", ";"],
  ["any", "ArrowLeft", "Numpad4", "ArrowLeft"],
]) {
  test(`${key} on a keyboard for ${layout} is ${shortcut}`, () => {
    assert.equal(shortcutOf({ key, code }), shortcut);
  });
}
