"""`python -m config` is the `turnpost` command; `serve` starts its children this way."""

from config.cli import main

if __name__ == "__main__":
    main()
