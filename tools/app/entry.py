"""The frozen program: the app at a double click, and the command if it is given one."""

import os
import sys

from movetext.web.desktop.launcher import HOST_FLAG

# Files that are dropped on the program's icon come as arguments too.
if sys.argv[1:] == [HOST_FLAG] or all(os.path.isabs(word) for word in sys.argv[1:]):
    from movetext.web.desktop.launcher import main

    sys.exit(main(sys.argv[1:]))
else:
    from movetext.cli import main

    sys.exit(main())
