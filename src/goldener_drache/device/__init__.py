"""The service in a browser's worker: Store on IndexedDB, and Thinker in short slices. Internal."""
