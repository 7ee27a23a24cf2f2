import sys

from movetext.web.desktop.launcher import main

sys.exit(main(sys.argv[1:]))
