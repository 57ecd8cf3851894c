"""`python -m hyperplane_gui`, which is how the Windows installer's shortcuts start the app."""

from hyperplane_gui.cli import main

raise SystemExit(main())
