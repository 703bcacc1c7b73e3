"""Saving and restoring a backup, as a player sees it."""

import json

from harness.browser.playing import add_player, resign_a_match
from harness.browser.visitor import PHONE


def save(visitor, summary):
    with visitor.page.expect_download() as download:
        visitor.press("Save a backup")
    visitor.sees("dialog", summary)
    return download.value.path()


def restore(visitor, file, summary):
    visitor.page.locator("dialog input[type=file]").set_input_files(file)
    visitor.sees("dialog", summary)


def test_namesakes_are_asked_about_until_they_are_joined_or_told_apart(visit):
    first, second = visit(), visit(size=PHONE)
    for name in ("Ben", "Anna"):
        for visitor in (first, second):
            add_player(visitor, name)
    resign_a_match(first)
    first.go("")
    first.press("Backup")
    file = save(first, "In the file: 2 players and 1 game.")

    second.press("Backup")
    restore(second, file, "This came back: 2 players and 1 game. The result of 1 game")
    second.sees(".namesakes", "playing here now")
    assert (second.misfits(), second.axe()) == ([], [])
    second.page.reload()
    second.press("Two players may be one person")
    second.sees(".namesakes", "Anna")
    second.press("One person")
    second.sees(".namesakes", "Ben")
    second.press("Two people")
    second.page.get_by_label("Name", exact=True).fill("Benno")
    second.press("Save")
    second.sees(".rival-card h2", "Pip")
    second.sees(".who", "Anna")
    second.press("Backup")
    restore(second, file, "Everything in this file was here already.")
    save(second, "In the file: 3 players and 1 game.")


def test_a_long_restore_shows_its_progress_and_says_how_far_it_got(visit, tmp_path):
    visitor, held = visit(size=PHONE), []
    visitor.expects_refusals = True
    progress = {"is_running": True, "share": 0.9, "tables": 40, "tables_done": 25}
    visitor.page.route("**/api/restore", lambda route: held.append(route))
    visitor.page.route("**/backup/progress", lambda route: route.fulfill(body=json.dumps(progress)))
    (tmp_path / "backup").write_text("{}")
    visitor.press("Backup")
    restore(visitor, tmp_path / "backup", "Restoring…")
    visitor.until("() => document.querySelector('dialog progress').value === 0.9")
    progress["is_running"] = False
    held[0].abort()
    visitor.sees("dialog", "The server does not answer. Restoring stopped at 25 of 40 games.")
