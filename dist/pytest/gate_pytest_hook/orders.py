"""Makes a rerun run what Gate ordered, and leave the first run's files alone."""

import os

import pytest

from . import coverage_data
from .names import named

# The options with which pytest and its common plugins write reports, or stop or choose by the last run.
SWITCHED_OFF = (
    "xmlpath htmlpath json_report report_log allure_report_dir ctrf cucumber_json_path tap_files tap_outdir "
    "tap_combined store_durations maxfail lf failedfirst newfirst stepwise stepwise_skip"
).split()
REMEMBERING_PLUGINS = ("lfplugin", "nfplugin")


def matcher(wanted):
    """A name that a person typed may lack its suite, and the part that tells its rows apart."""
    known = {(test.get("suite"), test["name"]) for test in wanted}

    def matches(test):
        name = test["name"].strip()
        return not known.isdisjoint([(test["suite"], name), (None, name), (None, name.partition("[")[0])])

    return matches


class Obeying:
    def __init__(self, orders):
        self.orders = orders
        self.scope = orders["scope"]
        self.memo = orders.get("memo") or {}
        self.scratch = None
        files = [test.get("file") for test in orders["tests"]]
        is_narrow = self.scope in ("alone", "file") and all(files)
        self.files = {os.path.realpath(file) for file in files} if is_narrow else None

    def prepare(self, options, scratch):
        """pytest-cov reads these before the options are parsed in full."""
        self.scratch = scratch
        coverage_data.divert(options, self.memo.get("coverage"))
        self._in_one_process(options)

    def _in_one_process(self, options):
        if self.scope == "rest" or not getattr(options, "numprocesses", None):
            return
        # Only a worker adds its group to a test's name.
        if options.dist == "loadgroup":
            options.numprocesses = 1
        else:
            options.numprocesses, options.dist = 0, "no"

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_cmdline_main(self, config):
        options = config.option
        for name in SWITCHED_OFF:
            if getattr(options, name, None):
                setattr(options, name, None)
        options.log_file = os.devnull
        # Both are emptied as a run starts.
        if options.basetemp:
            options.basetemp = os.path.join(self.scratch, "temp")
        if config.pluginmanager.has_plugin("playwright"):
            options.output = os.path.join(self.scratch, "output")
        self._in_one_process(options)
        yield

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session):
        plugins = session.config.pluginmanager
        for name in filter(plugins.has_plugin, REMEMBERING_PLUGINS):
            plugins.unregister(name=name)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node):
        node.workerinput["gate_orders"] = self.orders

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path):
        if self.files is None or collection_path.name == "__init__.py":
            return None
        path = os.path.realpath(collection_path)
        return None if any(file == path or file.startswith(path + os.sep) for file in self.files) else True

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, config, items):
        if hasattr(config, "workerinput"):
            config.option.maxfail = 0
        yield
        tests = {item: named(str(config.rootpath), item.nodeid) for item in items}
        is_wanted, is_left_out = matcher(self.orders["tests"]), matcher(self.orders["without"])
        wanted = [item for item in items if is_wanted(tests[item])]
        items[:] = [item for item in self._chosen(items, wanted) if not is_left_out(tests[item])]

    def _chosen(self, items, wanted):
        if self.scope == "alone":
            return wanted
        if self.scope == "file":
            files = {item.path for item in wanted}
            return [item for item in items if item.path in files]
        return self._company(items, {item.nodeid for item in wanted}) if self.scope == "company" else items

    def _company(self, items, wanted):
        """What ran before each of these in its process, in that order. If that is not known, everything."""
        order = []
        for sequence in self.memo.get("sequences", []):
            places = [place for place, node_id in enumerate(sequence) if node_id in wanted]
            order += sequence[: max(places, default=-1) + 1]
        by_id = {item.nodeid: item for item in items}
        if not wanted.issubset(order) or not all(node_id in by_id for node_id in order):
            return items
        return [by_id[node_id] for node_id in dict.fromkeys(order)]

    def pytest_sessionfinish(self, session):
        if session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            session.exitstatus = pytest.ExitCode.OK
