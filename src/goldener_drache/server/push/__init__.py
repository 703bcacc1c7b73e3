"""Notifications of slow games, by Web Push. Only `sender` needs the extra `push`."""
