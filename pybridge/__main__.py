"""`python -m pybridge` is the `pybridge` command."""

from pybridge.cli import main

if __name__ == "__main__":
    main()
