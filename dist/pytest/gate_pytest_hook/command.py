"""The command with which a person would run one test of this run."""

import os
import re
import sys

# Options that choose tests, spread them or write reports.
WITH_VALUE = re.compile(r"-[kn]|--(numprocesses|dist|maxfail|junit-?xml|html|cov|cov-(report|config|context|fail-under))")
LEFT_OUT = re.compile(rf"({WITH_VALUE.pattern})(=.*)?|-[kn].+|-x|--(exitfirst|lf|last-failed|cov-.+)")


def command_for(config):
    args = [str(arg) for arg in config.invocation_params.args]
    kept = [
        arg
        for before, arg in zip(["", *args], args)
        if not LEFT_OUT.fullmatch(arg) and (arg.startswith("-") or not WITH_VALUE.fullmatch(before))
    ]
    kept.reverse()
    for path in config.getoption("file_or_dir", None) or []:
        if path in kept:
            kept.remove(path)
    kept.reverse()
    # One test alone would miss a threshold that the configuration sets.
    if config.getoption("cov_source", None):
        kept.append("--no-cov")
    is_module = os.path.basename(sys.argv[0]) == "__main__.py"
    return (["python", "-m", "pytest"] if is_module else ["pytest"]) + kept
