import sys

from movetext.cli import main

sys.exit(main())
