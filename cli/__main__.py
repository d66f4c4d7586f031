"""`python -m nippon.cli` is the `nippon` command."""

from nippon.cli.main import main

if __name__ == "__main__":
    main()
