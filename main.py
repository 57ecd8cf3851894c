"""Start Hyperplane from a checkout: `python main.py [FILE]`."""

from hyperplane_gui.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
