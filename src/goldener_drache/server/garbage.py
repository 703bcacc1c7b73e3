"""Collecting cyclic garbage in short steps.

A collection stops every table while it visits the objects in its care: most of a second for
those of 3,000 sockets, which nearly all live on. So survivors are set aside, and looked at again
only when the memory in use has doubled.
"""

import gc
import sys
import threading
import time

STEP_SECONDS = 0.1
_STEPS_BETWEEN_COUNTS = 20  # counting the memory takes time too


class Collector:
    def __init__(self) -> None:
        gc.freeze()
        self._blocks = sys.getallocatedblocks()

    def start(self) -> None:
        threading.Thread(target=self._run, daemon=True).start()

    def collect_young(self) -> None:
        gc.collect()
        gc.freeze()

    def collect_all_if_grown(self) -> None:
        if sys.getallocatedblocks() > 2 * self._blocks:
            gc.unfreeze()
            self.collect_young()
            self._blocks = sys.getallocatedblocks()

    def _run(self) -> None:
        while True:
            for _ in range(_STEPS_BETWEEN_COUNTS):
                time.sleep(STEP_SECONDS)
                self.collect_young()
            self.collect_all_if_grown()
