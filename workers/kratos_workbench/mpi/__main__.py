import sys

from ..json_files import read_json
from . import rank

rank.main(read_json(sys.argv[1]))
