"""Gate's hook in pytest. It reports what happens and follows orders; Gate decides. It runs on Python 3.7 and later."""

import pytest

from .line import Line
from .orders import Obeying
from .results import Reporting

OLDEST_PYTEST = 7


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config):
    line = Line.claim()
    if line:
        early_config.add_cleanup(line.release)
    if line and int(pytest.__version__.split(".")[0]) < OLDEST_PYTEST:
        why = f"it is version {pytest.__version__}, and {OLDEST_PYTEST} is the oldest that works"
        line.send({"type": "unhooked", "runner": "pytest", "why": why})
        line = None
    if not line:
        yield
        return

    reporting = Reporting(line, early_config)
    early_config.pluginmanager.register(reporting)
    if line.orders:
        obeying = Obeying(line.orders)
        obeying.prepare(early_config.known_args_namespace, line.scratch)
        early_config.pluginmanager.register(obeying)
    outcome = yield
    if outcome.excinfo:
        reporting.could_not_start(outcome.excinfo[1])


def pytest_configure(config):
    """Under xdist, it is the workers that collect."""
    orders = getattr(config, "workerinput", {}).get("gate_orders")
    if orders:
        config.pluginmanager.register(Obeying(orders))
