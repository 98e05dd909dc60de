import sys

from . import launcher, runner
from .json_files import read_json

mode, argument = sys.argv[1:3]
if mode == "solve":
    runner.solve(read_json(argument))
else:
    launcher.serve(forks=mode == "fork", preload=argument.split(","))
