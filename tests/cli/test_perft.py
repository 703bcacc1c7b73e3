from tests.cli.drache import drache
from tests.rules.test_conformance import CASES


def test_perft_of_a_record_matches_the_separate_implementation():
    case = next(c for c in CASES if len(c["perft"]) > 3 and not c["board"])
    record = f'[RoundLimit "{case["round_limit"]}"]\n{case["actions"]}'
    lines = drache("perft", 4, "-", typed=record).out.splitlines()
    assert lines == [f"depth {n}: {count}" for n, count in enumerate(case["perft"][:4], start=1)]


def test_divide_adds_up():
    *parts, total = drache("perft", 5, "--players", 5, "--divide").out.splitlines()
    count = sum(int(part.split(": ")[1]) for part in parts)
    assert total == f"total: {count}"
    assert drache("perft", 5, "--players", 5).out.endswith(f"depth 5: {count}\n")


def test_options_that_make_no_sense():
    assert drache("perft", 0).status == 2
    assert drache("perft", 1, "-", "--players", 3).status == 2
