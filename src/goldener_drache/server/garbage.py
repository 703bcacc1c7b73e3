"""Collecting cyclic garbage in short steps.

A collection stops every table while it visits the objects in its care: most of a second for
those of 3,000 sockets, which nearly all live on. So survivors are set aside, and looked at again
only when twice as much memory is in use as the sockets and tables explain.
"""

import gc
import sys
import threading
import time
from collections.abc import Callable

STEP_SECONDS = 0.1
_STEPS_BETWEEN_COUNTS = 20  # counting the memory takes time too
BLOCKS_EACH = 400  # about what a socket or a table takes


class Collector:
    def __init__(self, load: Callable[[], int]) -> None:
        """`load` counts the sockets and the tables in memory."""
        gc.freeze()
        self._load = load
        self._take_stock()

    def start(self) -> None:
        threading.Thread(target=self._run, daemon=True).start()

    def collect_young(self) -> None:
        gc.collect()
        gc.freeze()

    def collect_all_if_grown(self) -> None:
        explained = self._blocks + BLOCKS_EACH * max(0, self._load() - self._load_then)
        if sys.getallocatedblocks() > 2 * explained:
            gc.unfreeze()
            self.collect_young()
            self._take_stock()

    def _take_stock(self) -> None:
        self._blocks, self._load_then = sys.getallocatedblocks(), self._load()

    def _run(self) -> None:
        while True:
            for _ in range(_STEPS_BETWEEN_COUNTS):
                time.sleep(STEP_SECONDS)
                self.collect_young()
            self.collect_all_if_grown()
