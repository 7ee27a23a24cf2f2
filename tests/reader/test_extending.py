import subprocess
import sys

# Names a move's squares backwards, between slashes: /4e2e/ is e2e4.
PROGRAM = r"""
import sys, types
from movetext.notation import algebraic, notations

module = sys.modules["movetext.notation.backwards"] = types.ModuleType("backwards")
module.PATTERN = module.PROBE = r"/\d[a-h]\d[a-h]/"
module.GARBLED_PATTERN, module.LANGUAGES, module.NEEDS_CONTEXT = "(?!)", ("en",), False
module.claims = lambda moves: moves[0].startswith("/")
module.read = lambda text, code: algebraic.read(text.strip("/")[::-1])
module.write = lambda start, codes, code: (f"/{move[::-1]}/" for move in algebraic.write_uci(start, codes, code))
notations.NOTATIONS["backwards"] = "/"

import movetext

(game,) = movetext.parse("1. /4e2e/ /5e7e/ 2. /3f1g/")
print(game.notation["format"], game.status, *game.san(), game.format("backwards"))
"""


def test_a_notation_is_one_module_and_its_name():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert done.stdout == "backwards ok e4 e5 Nf3 1. /4e2e/ /5e7e/ 2. /3f1g/\n", done.stderr
