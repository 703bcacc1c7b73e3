"""What every `Store` must do. It imports no pytest, so that a browser's worker can run it too."""

import asyncio

from goldener_drache.service.ports import Addition, Head, Item, Listed, Log, Step

ONE, TWO, THREE = ("a" * 24, "b" * 24, "c" * 24)
ANNA, BEN = "1" * 64, "2" * 64


def adding(table, version, *entries, owners=(), at=100.0, summary="{}", place=None):
    return Step([Addition(Head(table, version, at, None, summary), entries, owners, place)])


def putting(text, replaces=None, owner=ANNA, kind="board", item=ONE):
    return Step(items=[Item(owner, kind, item, text, replaces)])


async def ids(store, owner, before=None, limit=10):
    return [one.head.table for one in await store.listed(owner, before, limit)]


async def test_a_log_is_read_whole_or_after_an_entry(store):
    assert await store.read(ONE) is None
    assert await store.save(adding(ONE, 2, "first", "second"))
    assert await store.save(adding(ONE, 3, "third"))
    assert await store.read(ONE) == Log(3, {1: "first", 2: "second", 3: "third"})
    assert await store.read(ONE, after=2) == Log(3, {3: "third"})
    assert await store.read(ONE, after=7) == Log(3, {})


async def test_an_addition_that_does_not_follow_the_log_changes_nothing(store):
    await store.save(adding(ONE, 2, "first", "second"))
    for version in (1, 2, 4):
        assert not await store.save(adding(ONE, version, "other", owners=[ANNA]))
    assert not await store.save(adding(TWO, 2, "no first"))
    assert await store.read(ONE) == Log(2, {1: "first", 2: "second"})
    assert await store.versions([ONE, TWO]) == {ONE: 2}
    assert await store.listed(ANNA, None, 10) == []


async def test_of_additions_at_the_same_moment_one_is_taken(store):
    for version in (1, 2):
        taken = await asyncio.gather(*(store.save(adding(ONE, version, text)) for text in "wxyz"))
        assert sorted(taken) == [False, False, False, True]
        assert (await store.read(ONE)).entries[version] == "wxyz"[taken.index(True)]


async def test_a_step_is_stored_whole_or_not_at_all(store):
    await store.save(adding(TWO, 1, "first", owners=[ANNA]).plus(adding(THREE, 1, "first")))
    good = adding(ONE, 1, "new").plus(putting("new"))
    good = good.plus(Step(deleted=[THREE], unlisted=[(TWO, ANNA)]))
    for name, bad in ("a", adding(TWO, 1, "again")), ("b", putting("blind", "other", item=TWO)):
        beside = putting("kept", owner=BEN, item=name)
        assert await asyncio.gather(store.save(good.plus(bad)), store.save(beside)) == [False, True]
        assert await store.versions([ONE, TWO, THREE]) == {TWO: 1, THREE: 1}
        assert (await store.items(ANNA, "board"), await ids(store, ANNA)) == ({}, [TWO])
    assert await store.items(BEN, "board") == {"a": "kept", "b": "kept"}
    assert await store.save(good)
    assert await store.versions([ONE, TWO, THREE]) == {ONE: 1, TWO: 1}
    assert (await store.items(ANNA, "board"), await ids(store, ANNA)) == ({ONE: "new"}, [])


async def test_an_addition_with_no_entries_mends_the_head(store):
    await store.save(adding(ONE, 1, "first", owners=[ANNA]))
    assert await store.save(adding(ONE, 1, summary="mended"))
    assert [one.head.summary for one in await store.listed(ANNA, None, 10)] == ["mended"]


async def test_each_owner_has_a_list_with_the_latest_first(store):
    for at, table in enumerate((ONE, TWO, THREE), start=1):
        await store.save(adding(table, 1, "first", owners=[ANNA], at=at))
    await store.save(adding(ONE, 2, "joined", owners=[ANNA, BEN], at=4))
    assert await store.listed(BEN, None, 10) == [Listed(Head(ONE, 2, 4, None, "{}"), 4)]
    assert await ids(store, ANNA) == [ONE, THREE, TWO]
    assert await ids(store, ANNA, limit=2) == [ONE, THREE]
    assert await ids(store, ANNA, before=3) == [TWO]
    await store.save(Step(unlisted=[(ONE, ANNA)]))
    await store.save(adding(ONE, 3, "played", at=5))
    assert (await ids(store, ANNA), await ids(store, BEN)) == ([THREE, TWO], [ONE])
    assert await store.places(ANNA, [ONE, TWO]) == {TWO: 2}


async def test_the_table_that_was_played_last_is_at_the_top_whatever_the_clock_said(store):
    for at, table in ((9000, ONE), (20, TWO), (10, THREE)):
        await store.save(adding(table, 1, "first", owners=[ANNA], at=at))
    assert await ids(store, ANNA) == [THREE, TWO, ONE]
    await store.save(adding(TWO, 2, "second", at=10))
    assert await ids(store, ANNA) == [TWO, THREE, ONE]


async def test_a_merged_table_takes_the_place_that_it_is_given(store):
    await store.save(adding(ONE, 1, "first", owners=[ANNA], at=50))
    await store.save(adding(TWO, 1, "first", owners=[ANNA], place=20))
    await store.save(adding(TWO, 2, "second", place=99))
    assert await store.places(ANNA, [ONE, TWO]) == {ONE: 50, TWO: 20}
    await store.save(adding(TWO, 3, "third", owners=[ANNA], place=60))
    assert await ids(store, ANNA) == [TWO, ONE]


async def test_a_deleted_table_leaves_nothing_behind_but_its_result(store):
    result = putting("lost", kind="result")
    await store.save(adding(ONE, 2, "first", "second", owners=[ANNA]).plus(result))
    await store.save(adding(TWO, 1, "other"))
    for _ in range(2):
        assert await store.save(Step(deleted=[ONE]))
    assert await store.read(ONE) is None
    await store.save(adding(ONE, 1, "anew"))
    assert await store.read(ONE) == Log(1, {1: "anew"})
    assert await store.listed(ANNA, None, 10) == []
    assert await store.read(TWO) == Log(1, {1: "other"})
    assert await store.items(ANNA, "result") == {ONE: "lost"}


async def test_an_item_is_saved_only_over_what_was_read(store):
    assert not await store.save(putting("blind", "something"))
    for replaces, texts in ((None, "abc"), ("same", "xyz")):
        taken = await asyncio.gather(*(store.save(putting(text, replaces)) for text in texts))
        assert sorted(taken) == [False, False, True]
        assert await store.items(ANNA, "board") == {ONE: texts[taken.index(True)]}
        assert await store.save(putting("same", texts[taken.index(True)]))
    assert await store.save(putting("", "same"))
    assert not await store.save(putting("anew"))


async def test_each_owner_has_items_of_each_kind_under_the_same_ids(store):
    for step in (
        putting("hers"),
        putting("her other", item=TWO),
        putting("his", owner=BEN),
        putting("her players", kind="players", item=""),
    ):
        assert await store.save(step)
    assert await store.items(ANNA, "board") == {ONE: "hers", TWO: "her other"}
    assert await store.items(ANNA, "board", [TWO, THREE]) == {TWO: "her other"}
    assert await store.items(BEN, "board") == {ONE: "his"}
    assert await store.items(ANNA, "players") == {"": "her players"}
    assert await store.items(ANNA, "result") == await store.items(ANNA, "board", []) == {}


async def test_an_item_is_deleted_only_as_it_was_read(store):
    await store.save(putting("kept"))
    assert not await store.save(putting(None, "other"))
    assert await store.save(putting(None, "kept"))
    assert await store.items(ANNA, "board") == {}
    assert await store.save(putting("anew"))


async def unsent(store, partner, owner=ANNA):
    return [one[:2] for one in await store.unsent(owner, partner, 10)]


async def with_partners(store, *partners):
    for partner in partners:
        await store.save(putting("", kind="partner", item=partner))


async def test_a_change_is_unsent_for_each_partner_but_its_source(store):
    await with_partners(store, "phone", "tablet")
    await store.save(adding(TWO, 1, "first", owners=[ANNA, BEN]).plus(putting("new")), "phone")
    await store.save(putting("", kind="players", item="").plus(putting("7", kind="counter")))
    await store.save(putting("his", owner=BEN, item=THREE))
    assert not await store.save(putting("blind", "other", item=THREE))
    assert await unsent(store, "phone") == [("", "players")]
    assert await unsent(store, "tablet") == [("", "players"), (ONE, "board"), (TWO, "table")]
    assert len(await store.unsent(ANNA, "tablet", 2)) == 2
    assert await unsent(store, "tablet", BEN) == []


async def test_what_changes_on_its_way_stays_unsent(store):
    await with_partners(store, "phone")
    for table in (ONE, TWO, THREE):
        await store.save(adding(table, 1, "first", owners=[ANNA]))
    sent = await store.unsent(ANNA, "phone", 10)
    await store.save(adding(ONE, 2, "second"))
    await store.note_sent(ANNA, "phone", sent)
    assert await unsent(store, "phone") == [(ONE, "table")]
    await store.save(Step(deleted=[TWO], unlisted=[(THREE, ANNA)]))
    await store.note_sent(ANNA, "phone", sent)
    assert await unsent(store, "phone") == [(ONE, "table"), (TWO, "table"), (THREE, "table")]


async def test_a_partner_that_starts_over_gets_all_and_one_that_has_gone_nothing(store):
    await store.save(adding(ONE, 1, "first", owners=[ANNA]).plus(putting("won", kind="result")))
    await store.save(adding(TWO, 1, "first", owners=[BEN]).plus(putting("his", owner=BEN)))
    await with_partners(store, "phone", "tablet")
    await store.start_over(ANNA, "phone")
    assert await unsent(store, "phone") == [(ONE, "result"), (ONE, "table")]
    assert await unsent(store, "tablet") == []
    await store.save(putting(None, "", kind="partner", item="phone"))
    await store.start_over(ANNA, "phone")
    assert await unsent(store, "phone") == []
