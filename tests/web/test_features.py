"""The check of the page against MDN's data, which would be worthless if it found nothing."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TOO_NEW = [
    ("js", "AbortSignal.timeout(1);", "api.AbortSignal.timeout_static"),
    ("js", "[2, 1].toSorted();", "javascript.builtins.Array.toSorted"),
    ("js", "document.createElement('form').requestSubmit();", "HTMLFormElement.requestSubmit"),
    ("js", "document.body.ariaBrailleLabel;", "api.Element.ariaBrailleLabel"),
    ("js", "const { userActivation } = navigator;", "api.Navigator.userActivation"),
    ("js", "requestIdleCallback(print);", "api.Window.requestIdleCallback"),
    ("js", "addEventListener('scrollend', print);", "scrollend_event"),
    ("js", "h('div.menu', { popover: true });", "html.global_attributes.popover"),
    ("js", "export const behind = /(?<=a)b/;", "the syntax is too new"),
    ("js", "export class A { static {} }", "the syntax is too new"),
    ("css", "a { user-select: none }", "css.properties.user-select"),
    ("css", "a { color: color-mix(in srgb, red, blue) }", "css.types.color.color-mix"),
    ("css", "a { height: 2lh }", "css.types.length.lh"),
    ("css", "a { overflow: clip }", "css.properties.overflow.clip"),
    ("css", "a:user-invalid { color: red }", "css.selectors.user-invalid"),
    ("css", "a { b { color: red } }", "css.selectors.nesting"),
    ("css", "@container (min-width: 1px) {}", "css.at-rules.container"),
    ("css", "@media (width > 1px) {}", "css.at-rules.media.range_syntax"),
    ("html", "<search></search>", "html.elements.search"),
]
FINE = {
    "prefixed.css": "a { -webkit-user-select: none; user-select: none; height: 1dvh }",
    "optional.js": "navigator.vibrate?.(1); [1].at(-1); ({ toSorted() {} }).toSorted();",
    "mixin.js": "new Response().body;",
    "js/app/later.js": "AbortSignal.timeout(1);",
}


@pytest.mark.skipif(not (ROOT / "node_modules").exists(), reason="it needs `npm ci`")
def test_just_what_is_too_new_is_found(tmp_path):
    (tmp_path / "js" / "app").mkdir(parents=True)
    bad = {f"bad-{number}.{kind}": text for number, (kind, text, _) in enumerate(TOO_NEW)}
    for name, text in (bad | FINE).items():
        (tmp_path / name).write_text(text)
    command = ["node", ROOT / "scripts" / "features" / "check.js", tmp_path]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")

    faults = run.stdout.splitlines()
    assert (run.returncode, run.stderr) == (1, "")
    for name, (_, text, feature) in zip(bad, TOO_NEW, strict=True):
        assert any(name in fault and feature in fault for fault in faults), text
    assert [fault for fault in faults if "bad-" not in fault] == []
