"""`python -m pamor` is the `pamor` command."""

import sys

from pamor.cli import main

sys.exit(main())
