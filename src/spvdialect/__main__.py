import sys

from spvdialect.cli import main

sys.exit(main())
