"""`python -m config` is the `turnpost` command."""

from config.cli import main

if __name__ == "__main__":
    main()
