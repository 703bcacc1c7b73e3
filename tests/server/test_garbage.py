import gc
import sys
import weakref

from goldener_drache.server.garbage import BLOCKS_EACH, Collector


class Cycle:
    def __init__(self):
        self.itself = self


def test_garbage_that_was_set_aside_is_collected_once_memory_outgrows_the_load(monkeypatch):
    limit = 2 * (100 + 10 * BLOCKS_EACH)
    monkeypatch.setattr(sys, "getallocatedblocks", iter([100, limit, limit + 1, 90]).__next__)
    try:
        collector = Collector(iter([3, 13, 13, 13]).__next__)
        young, survivor = weakref.ref(Cycle()), Cycle()
        collector.collect_young()
        old = weakref.ref(survivor)
        del survivor
        collector.collect_all_if_grown()
        assert (young(), old() is None) == (None, False)
        collector.collect_all_if_grown()
        assert old() is None
    finally:
        gc.unfreeze()
