"""Keeps a rerun's coverage apart, and adds it to the run's once the failures are forgiven."""

import os
import shutil


def is_measured(config):
    return bool(config.getoption("cov_source", None)) and not config.getoption("no_cov", False)


def divert(options, folder):
    """With no folder to measure into, nothing is measured."""
    if not getattr(options, "cov_source", None):
        return
    if not folder:
        options.no_cov = True
        return
    os.makedirs(folder, exist_ok=True)
    os.environ["COVERAGE_FILE"] = os.path.join(folder, f"{os.getpid()}-data")
    options.cov_report = {"": None}
    options.cov_fail_under = 0


def merge(folder, start):
    """pytest-cov is about to combine every file that is named after its own."""
    import coverage

    measuring = coverage.Coverage.current()
    if measuring and os.path.isdir(folder):
        own = os.path.join(start, measuring.get_option("run:data_file"))
        for name in os.listdir(folder):
            shutil.copy(os.path.join(folder, name), f"{own}.rerun-{name}")
