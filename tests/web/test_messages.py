"""The catalogue of messages is whole, in every language."""

import json
import re
from importlib.resources import files

import pytest

from goldener_drache.coach.ideas import IDEA_CODES
from goldener_drache.device.errors import DeviceFailure, NeedsServer
from goldener_drache.records import RecordError
from goldener_drache.rules import errors as rule_errors
from goldener_drache.server.errors import NetworkError, RequestError
from goldener_drache.tables import errors as table_errors

WEB = files("goldener_drache") / "web"
AREAS = sorted({file.name.split(".")[0] for file in (WEB / "messages").iterdir()})
REFUSALS = [
    kind
    for kind in [*vars(rule_errors).values(), *vars(table_errors).values()]
    if hasattr(kind, "MESSAGES")
] + [DeviceFailure, NeedsServer, NetworkError, RecordError, RequestError]


def catalogue(area, language):
    return json.loads((WEB / "messages" / f"{area}.{language}.json").read_text(encoding="utf-8"))


def placeholders(message):
    text = message if isinstance(message, str) else f"{message['one']} {message['other']}"
    return set(re.findall(r"\{(\w+)\}", text))


def english():
    return {key: text for area in AREAS for key, text in catalogue(area, "en").items()}


@pytest.mark.parametrize("language", ["nl", "de"])
@pytest.mark.parametrize("area", AREAS)
def test_a_translation_has_the_same_keys_and_placeholders(area, language):
    original, translated = catalogue(area, "en"), catalogue(area, language)
    assert {key: placeholders(text) for key, text in translated.items()} == {
        key: placeholders(text) for key, text in original.items()
    }


def test_no_key_is_in_two_areas():
    assert sum(len(catalogue(area, "en")) for area in AREAS) == len(english())


def test_every_refusal_is_worded_from_its_own_parameters():
    worded = english()
    for kind in REFUSALS:
        for code, message in kind.MESSAGES.items():
            assert placeholders(worded[f"refusal.{code}"]) <= placeholders(message), code


def test_the_ideas_that_are_worded_are_those_of_the_coach():
    keys = catalogue("ideas", "en")
    for part in ("title", "text"):
        assert {key.split(".")[1] for key in keys if key.endswith(part)} == set(IDEA_CODES)


def test_every_key_that_the_code_names_exists():
    """Keys that are put together at run time log a console error, which fails a browser test."""
    code = "".join(file.read_text(encoding="utf-8") for file in (WEB / "js").rglob("*.js"))
    calls = re.findall(r"\bt\(((?:[^(),]|\([^()]*\))*)", code)
    whole = [call for call in calls if "`" not in call]
    named = {key for call in whole for key in re.findall(r'(?:^|[?:])\s*"([\w.]+)"', call)}
    assert len(named) > 200
    assert named - english().keys() == set()
