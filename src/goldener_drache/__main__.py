"""`python -m goldener_drache` is the `drache` command."""

from goldener_drache.cli import main

if __name__ == "__main__":
    main()
