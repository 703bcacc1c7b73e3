"""What every `Store` must do. It imports no pytest, so that a browser's worker can run it too."""

import asyncio

from goldener_drache.service.ports import Addition, Head, Log, StoredResult

ONE, TWO, THREE = ("a" * 24, "b" * 24, "c" * 24)
ANNA, BEN = "1" * 64, "2" * 64


def addition(table, version, *entries, owners=(), at=100.0, summary="{}", results=()):
    return Addition(Head(table, version, at, None, summary), entries, owners, results)


async def test_a_log_is_read_whole_or_after_an_entry(store):
    assert await store.read(ONE) is None
    assert await store.append(addition(ONE, 2, "first", "second"))
    assert await store.append(addition(ONE, 3, "third"))
    assert await store.read(ONE) == Log(3, {1: "first", 2: "second", 3: "third"})
    assert await store.read(ONE, after=2) == Log(3, {3: "third"})
    assert await store.read(ONE, after=7) == Log(3, {})


async def test_an_addition_that_does_not_follow_the_log_changes_nothing(store):
    await store.append(addition(ONE, 2, "first", "second"))
    for version in (1, 2, 4):
        assert not await store.append(addition(ONE, version, "other", owners=[ANNA]))
    assert not await store.append(addition(TWO, 2, "no first"))
    assert await store.read(ONE) == Log(2, {1: "first", 2: "second"})
    assert await store.versions([ONE, TWO]) == {ONE: 2}
    assert await store.listed(ANNA, None, 10) == []


async def test_of_additions_at_the_same_moment_one_is_taken(store):
    await store.append(addition(ONE, 1, "first"))
    taken = await asyncio.gather(*(store.append(addition(ONE, 2, text)) for text in "wxyz"))
    assert sorted(taken) == [False, False, False, True]
    assert (await store.read(ONE)).entries[2] == "wxyz"[taken.index(True)]


async def test_a_rematch_is_stored_with_its_mention_or_not_at_all(store):
    await store.append(addition(ONE, 1, "first"))
    assert await store.append(addition(ONE, 2, "rematch"), addition(TWO, 1, "new"))
    assert not await store.append(addition(ONE, 2, "rematch"), addition(THREE, 1, "new"))
    assert await store.versions([ONE, TWO, THREE]) == {ONE: 2, TWO: 1}


async def test_an_addition_with_no_entries_mends_the_head(store):
    await store.append(addition(ONE, 1, "first", owners=[ANNA]))
    assert await store.append(addition(ONE, 1, summary="mended"))
    assert [head.summary for head in await store.listed(ANNA, None, 10)] == ["mended"]


async def test_each_owner_has_a_list_with_the_latest_first(store):
    async def ids(owner, before=None, limit=10):
        return [head.table for head in await store.listed(owner, before, limit)]

    for at, table in enumerate((ONE, TWO, THREE), start=1):
        await store.append(addition(table, 1, "first", owners=[ANNA], at=at))
    await store.append(addition(ONE, 2, "joined", owners=[ANNA, BEN], at=4))
    assert await store.listed(BEN, None, 10) == [Head(ONE, 2, 4, None, "{}")]
    assert await ids(ANNA) == [ONE, THREE, TWO]
    assert await ids(ANNA, limit=2) == [ONE, THREE]
    assert await ids(ANNA, before=3) == [TWO]
    await store.unlist(ONE, [ANNA])
    await store.append(addition(ONE, 3, "played", at=5))
    assert (await ids(ANNA), await ids(BEN)) == ([THREE, TWO], [ONE])


async def test_a_deleted_table_leaves_nothing_behind(store):
    await store.append(addition(ONE, 2, "first", "second", owners=[ANNA]))
    await store.append(addition(TWO, 1, "other"))
    for _ in range(2):
        await store.delete(ONE)
    assert await store.read(ONE) is None
    await store.append(addition(ONE, 1, "anew"))
    assert await store.read(ONE) == Log(1, {1: "anew"})
    assert await store.listed(ANNA, None, 10) == []
    assert await store.read(TWO) == Log(1, {1: "other"})


async def test_a_board_is_saved_only_over_what_its_owner_expects(store):
    assert await store.save_board(ANNA, TWO, "older", None, 1)
    assert await store.save_board(ANNA, ONE, "newer", None, 2)
    assert not await store.save_board(ANNA, TWO, "again", None, 3)
    assert not await store.save_board(ANNA, TWO, "blind", "something else", 3)
    for replaces in (None, "older"):
        assert not await store.save_board(BEN, TWO, "stolen", replaces, 3)
    assert await store.save_board(ANNA, TWO, "changed", "older", 3)
    assert list((await store.boards(ANNA)).items()) == [(TWO, "changed"), (ONE, "newer")]
    assert await store.boards(BEN) == {}
    deleted = [await store.delete_board(owner, TWO) for owner in (BEN, ANNA, ANNA)]
    assert deleted == [False, True, False]
    assert await store.boards(ANNA) == {ONE: "newer"}


async def test_a_household_is_saved_only_over_what_its_owner_expects(store):
    assert await store.household(ANNA) is None
    assert not await store.save_household(ANNA, "blind", "something")
    for replaces, texts in ((None, "abc"), ("same", "xyz")):
        taken = await asyncio.gather(*(store.save_household(ANNA, t, replaces) for t in texts))
        assert sorted(taken) == [False, False, True]
        assert await store.household(ANNA) == texts[taken.index(True)]
        assert await store.save_household(ANNA, "same", texts[taken.index(True)])
    assert await store.save_household(ANNA, "", "same")
    assert (await store.household(ANNA), await store.household(BEN)) == ("", None)
    assert not await store.save_household(ANNA, "anew", None)


async def test_a_result_is_stored_with_its_entry_and_outlasts_the_table(store):
    def result(text, is_final=False, owner=ANNA, table=ONE):
        return StoredResult(owner, table, text, is_final)

    await store.append(
        addition(ONE, 1, "first", results=[result("open"), result("his", owner=BEN)])
    )
    assert not await store.append(addition(ONE, 1, "late", results=[result("refused", True)]))
    assert await store.results(ANNA) == {ONE: "open"}
    await store.append(addition(ONE, 2, "last", results=[result("lost", True)]))
    await store.delete(ONE)
    await store.append(addition(ONE, 1, "anew", results=[result("open")]))
    await store.save_results([result("won", True), result("other", table=TWO)])
    await store.save_results([])
    assert await store.results(ANNA) == {ONE: "lost", TWO: "other"}
    assert await store.results(BEN) == {ONE: "his"}
