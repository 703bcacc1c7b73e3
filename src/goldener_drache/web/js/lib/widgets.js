/** Buttons, form fields and the frame of a page. */

/** @import { Child, Props } from "./dom.js" */

import { h } from "./dom.js";
import { t } from "./i18n.js";
import { notice, report } from "./notice.js";

/** @type {WeakSet<EventTarget>} */
const working = new WeakSet();

/** @param {string} name of an `icon-…` in art.svg */
export function icon(name) {
  const props = { viewBox: "0 0 24 24", "aria-hidden": true };
  return h("svg.icon", props, h("use", { href: `#icon-${name}` }));
}

/**
 * A handler that ignores presses until its work is done, and reports a refusal.
 * @param {(event: any) => unknown} work
 * @returns {(event: Event) => void}
 */
export function once(work) {
  return async (event) => {
    const target = event.currentTarget;
    if (!target || working.has(target)) return;
    working.add(target);
    try {
      await work(event);
    } catch (error) {
      report(error);
    } finally {
      working.delete(target);
    }
  };
}

/**
 * A form's `onsubmit`. Its button shows that it is at work, if that takes long.
 * @param {() => unknown} work
 * @returns {(event: Event) => void}
 */
export function submit(work) {
  const handle = once(async ({ currentTarget: form }) => {
    form.toggleAttribute("data-working", true);
    try {
      await work();
    } finally {
      form.toggleAttribute("data-working", false);
    }
  });
  return (event) => {
    event.preventDefault();
    handle(event);
  };
}

/**
 * A button that is `off` keeps its focus, and says why if `off` is a text. `bare` shows only the
 * icon. Other options are attributes.
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} action
 * @param {{icon?: string, off?: boolean | string, bare?: boolean} & Props} [options]
 */
export function button(label, action, { icon: name, off, bare, ...props } = {}) {
  return h(
    "button.button",
    {
      type: "button",
      key: name ?? label,
      "aria-disabled": off ? true : null,
      "aria-label": bare && label ? label : null,
      title: bare && label,
      onclick: off ? () => typeof off === "string" && notice(off) : once(action),
      ...props,
    },
    name && icon(name),
    !bare && h("span", null, label),
  );
}

/**
 * @param {string} label
 * @param {string} href
 * @param {{icon?: string, bare?: boolean} & Props} [options]
 */
export function link(label, href, { icon: name, bare, ...props } = {}) {
  return h(
    "a.button",
    { href, key: href, "aria-label": bare && label ? label : null, title: bare && label, ...props },
    name && icon(name),
    !bare && h("span", null, label),
  );
}

/**
 * @param {string} label
 * @param {string} value
 * @param {[string, string][]} options each a value and its text
 * @param {(value: string) => unknown} change
 * @param {{bare?: boolean} & Props} [props]
 */
export function select(label, value, options, change, { bare, ...props } = {}) {
  return h(
    "label.field",
    { key: props.name ?? label },
    h("span", { class: bare && "unseen" }, label),
    h(
      "select",
      { value, onchange: (/** @type {any} */ event) => change(event.target.value), ...props },
      options.map(([option, text]) => h("option", { key: option, value: option }, text)),
    ),
  );
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => unknown} change
 * @param {{bare?: boolean} & Props} [props]
 */
export function textField(label, value, change, { bare, ...props } = {}) {
  const oninput = (/** @type {any} */ event) => change(event.target.value);
  return h(
    "label.field",
    { key: props.name ?? label },
    h("span", { class: bare && "unseen" }, label),
    h("input", { type: "text", autocomplete: "off", dir: "auto", value, oninput, ...props }),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 * @param {string} [help]
 */
export function toggle(label, checked, change, help) {
  const onchange = (/** @type {any} */ event) => change(event.target.checked);
  return h(
    "label.toggle",
    null,
    h("input", { type: "checkbox", checked, onchange }),
    h("span", null, label, help && h("small", null, help)),
  );
}

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {(file: File) => unknown} take
 * @param {string} [accept] the types of file to offer
 */
export function fileButton(label, take, accept) {
  const onchange = once(async ({ target }) => {
    try {
      if (target.files[0]) await take(target.files[0]);
    } finally {
      target.value = ""; // so that the same file can be chosen again once it is mended
    }
  });
  return h(
    "label.button",
    null,
    icon("upload"),
    h("span", null, label),
    h("input.unseen", { type: "file", accept, onchange }),
  );
}

/**
 * A scrolling page with a title and the way home.
 * @param {string} title
 * @param {Child} tools buttons at the end of the title's line
 * @param {...Child} children
 */
export function page(title, tools, ...children) {
  setTitle(title);
  return h(
    "div.page",
    null,
    h(
      "header.page-head",
      null,
      link(t("home"), "#/", { icon: "home", bare: true }),
      h("h1", null, title),
      tools,
    ),
    children,
  );
}

/** @param {string} [title] */
export function setTitle(title) {
  document.title = title ? `${title} · Goldener Drache` : "Goldener Drache";
}
