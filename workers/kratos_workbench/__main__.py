import sys

from . import launcher, runner, slurm_batch
from .json_files import read_json

mode, argument = sys.argv[1:3]
if mode == "solve":
    runner.solve(read_json(argument))
elif mode == "batch":
    sys.exit(slurm_batch.main(argument))
else:
    launcher.serve(forks=mode == "fork", preload=argument.split(","), kinds=sys.argv[3:])
