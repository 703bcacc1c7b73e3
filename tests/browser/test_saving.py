"""Saving a file from the home screen of an iPhone, where only the share sheet can."""

from harness.browser.base import MODULE
from harness.browser.visitor import PHONE

# The sheet ends in each of these ways in turn.
SAVE = f"""async (...endings) => {{
    Object.defineProperty(navigator, "standalone", {{ value: true }});
    navigator.share = async ({{ files: [file] }}) => {{
        const ending = endings.shift();
        if (ending !== "saved") throw new DOMException("", ending);
        window.shared = [file.name, await file.text()];
    }};
    window.saved = (await {MODULE}("lib/download.js")).download("a.board", "1 2");
}}"""


def test_only_a_file_that_the_share_sheet_took_counts_as_saved(visit):
    visitor = visit(size=PHONE, touch=True)
    visitor.evaluate(SAVE, "AbortError")
    assert visitor.evaluate("() => saved") is False

    visitor.evaluate(SAVE, "NotAllowedError")  # the last tap was too long ago
    visitor.press("Close")
    assert visitor.evaluate("() => saved") is False

    visitor.evaluate(SAVE, "NotAllowedError", "DataError")
    visitor.press("Save the file")
    visitor.sees("#notice", "it was not saved")
    assert visitor.evaluate("() => saved") is False

    visitor.evaluate(SAVE, "NotAllowedError", "saved")
    visitor.press("Save the file")
    assert visitor.evaluate("async () => [await saved, shared]") == [True, ["a.board", "1 2"]]
