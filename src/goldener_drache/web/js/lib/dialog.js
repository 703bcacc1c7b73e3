/** Dialogs. The browser keeps focus inside one, and gives it back when it closes. */

/** @import { Child } from "./dom.js" */

import { focusStart, h, render } from "./dom.js";
import { t } from "./i18n.js";
import { button } from "./widgets.js";

/** @type {Set<Dialog>} */
const opened = new Set();

export class Dialog {
  #element = document.createElement("dialog");
  #body = this.#element.appendChild(document.createElement("div"));
  #pressedOutside = false;

  /**
   * Open a dialog. Its title and content are functions, so that it can be redrawn.
   * @param {() => string} title
   * @param {(dialog: Dialog) => Child} content
   */
  constructor(title, content) {
    this.title = title;
    this.content = content;
    /** @type {Promise<void>} */
    this.closed = new Promise((resolve) => {
      this.#element.addEventListener("close", () => resolve(this.close()));
    });
    this.#element.addEventListener("pointerdown", ({ target }) => {
      this.#pressedOutside = target === this.#element;
    });
    // A click outside closes it, but selecting text past its edge does not.
    this.#element.addEventListener("click", ({ target }) => {
      if (target === this.#element && this.#pressedOutside) this.close();
    });
    opened.add(this);
    document.body.append(this.#element);
    this.draw();
    this.#element.showModal();
    focusStart(this.#element);
  }

  draw() {
    if (!opened.has(this)) return;
    this.#element.setAttribute("aria-label", this.title());
    render(
      this.#body,
      h(
        "div.dialog-head",
        null,
        h("h2", null, this.title()),
        button(t("close"), () => this.close(), { icon: "close", bare: true }),
      ),
      this.content(this),
    );
  }

  close() {
    if (!opened.delete(this)) return;
    this.#element.close();
    document.body.append(...this.#element.querySelectorAll("#notice"));
    this.#element.remove();
    if (document.activeElement === document.body) focusStart(document.body);
  }
}

export function redrawDialogs() {
  for (const dialog of opened) dialog.draw();
}

export function closeDialogs() {
  for (const dialog of opened) dialog.close();
}

/**
 * Ask before something that cannot be taken back.
 * @param {string} title
 * @param {string} text
 * @param {string} yes
 */
export async function confirmed(title, text, yes) {
  let answer = false;
  const dialog = new Dialog(
    () => title,
    (self) => [
      h("p", null, text),
      h(
        "div.row",
        null,
        button(t("cancel"), () => self.close()),
        button(
          yes,
          () => {
            answer = true;
            self.close();
          },
          { class: "primary" },
        ),
      ),
    ],
  );
  await dialog.closed;
  return answer;
}

/**
 * Ask a question that has several answers.
 * @template Answer
 * @param {string} title
 * @param {string} text
 * @param {[string, Answer, "primary"?][]} answers each a label, and what it stands for
 * @returns {Promise<Answer | undefined>} nothing, if the dialog was closed
 */
export async function chosen(title, text, answers) {
  /** @type {Answer | undefined} */
  let given;
  const dialog = new Dialog(
    () => title,
    (self) => [
      h("p", null, text),
      answers.map(([label, answer, kind], index) => {
        const give = () => {
          given = answer;
          self.close();
        };
        return button(label, give, { key: index, class: kind });
      }),
      button(t("cancel"), () => self.close()),
    ],
  );
  await dialog.closed;
  return given;
}
