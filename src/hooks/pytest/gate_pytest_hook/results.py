"""Tells Gate each result, and waits for its answer before pytest and its plugins judge the run."""

import os

import pytest

from . import coverage_data
from .command import command_for
from .line import LAUNCH
from .names import named

EVERYTHING = "*"
RUNS_NO_TESTS = ("collectonly", "showfixtures", "show_fixtures_per_test", "setuponly", "setupplan", "cacheshow")
KEPT_AT_EACH_END = 50_000


def shortened(text):
    return text if len(text) <= 2 * KEPT_AT_EACH_END else f"{text[:KEPT_AT_EACH_END]}\n{text[-KEPT_AT_EACH_END:]}"


def thrown(report):
    """In the words of pytest's JUnit report."""
    crash = getattr(report.longrepr, "reprcrash", None)
    message = crash.message if crash else str(report.longrepr)
    if report.when == "collect":
        message = "collection failure"
    elif report.when != "call":
        message = f'failed on {"teardown" if report.when == "teardown" else "setup"} with "{message}"'
    return {"message": shortened(message), "trace": shortened(str(report.longrepr))}


class Reporting:
    def __init__(self, line, config):
        self.line = line
        self.config = config
        self.root = str(config.rootpath)
        self.session = None
        self.has_settled = False
        self.waiting = None
        # By node id: whether it failed to load, or was only skipped.
        self.unloaded = {}
        # By node id and worker: the reports of the tests that have not ended.
        self.open = {}
        # By worker: its tests, in order.
        self.sequences = {}
        # The part of `session.testsfailed` that is the tests' own.
        self.failed_reports = 0

    def _start(self):
        self.line.start(command_for(self.config), [str(arg) for arg in self.config.invocation_params.args])

    def could_not_start(self, error):
        self._start()
        self._stop("pytest could not load its configuration.", str(error), pytest.ExitCode.USAGE_ERROR)

    def _stop(self, message, output, exit_code):
        # A file that did not load is cause enough.
        if exit_code and not any(self.unloaded.values()):
            self.line.send({"type": "problem", "message": message, "output": shortened(output)})
        self.has_settled = True
        self.line.settle(int(exit_code), [])

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session):
        if any(self.config.getoption(name, None) for name in RUNS_NO_TESTS):
            self.config.pluginmanager.unregister(self)
        else:
            self.session = session
            self._start()

    def _expect(self, node_ids):
        if self.waiting is None:
            self.waiting = set(node_ids)
            tests = [named(self.root, node_id) for node_id in node_ids]
            for start in range(0, len(tests), 1000):
                self.line.send({"type": "expected", "tests": tests[start : start + 1000]})

    def pytest_collection_finish(self, session):
        self._expect([item.nodeid for item in session.items])

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids):
        self._expect(ids)

    def pytest_collectreport(self, report):
        if report.passed or report.nodeid in self.unloaded:
            return
        self.unloaded[report.nodeid] = report.failed
        outcome = {"outcome": "unloaded", "failures": [thrown(report)], "errored": True}
        self._send(report.nodeid, outcome if report.failed else {"outcome": "skipped"})

    def pytest_runtest_logstart(self, nodeid):
        self.line.send({"type": "running", **named(self.root, nodeid)})

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_logreport(self, report):
        before = self.session.testsfailed
        yield
        self.failed_reports += self.session.testsfailed - before
        worker = getattr(report, "node", None)
        self.open.setdefault((report.nodeid, worker), []).append(report)
        # xdist reports a dead worker's test in a phase of its own.
        if report.when not in ("setup", "call") and report.outcome != "rerun":
            self.sequences.setdefault(worker, []).append(report.nodeid)
            self._finish(self.open.pop((report.nodeid, worker)))

    def _finish(self, reports):
        last = reports[-1]
        failed = [report for report in reports if report.failed and not hasattr(report, "wasxfail")]
        retried = [report for report in reports if report.outcome == "rerun"]
        # Subtests report in the same phase, before their test does.
        deciding = [report for report in reports if report.when != "teardown"][-1:]
        outcome = "failed" if failed else "passed" if all(report.passed for report in deciding) else "skipped"
        result = {"outcome": outcome, "ms": round(sum(report.duration for report in reports) * 1000)}
        if failed or retried:
            path, line, _ = last.location
            if line is not None and last.nodeid.startswith(path.replace(os.sep, "/")):
                result["line"] = line + 1
            result["failures"] = [thrown(report) for report in failed[:20]]
            result["retried"] = [thrown(report) for report in retried[-20:]]
            result["errored"] = any(report.when != "call" for report in failed)
            result["stdout"] = shortened(last.capstdout + last.caplog)
            result["stderr"] = shortened(last.capstderr)
        if self.waiting:
            self.waiting.discard(last.nodeid)
        self._send(last.nodeid, result)

    def _send(self, node_id, result):
        self.line.send({"type": "result", **named(self.root, node_id), **result})

    def _is_fail_fast(self, error):
        most = self.config.getoption("maxfail", 0) or (1 if self.config.getoption("stepwise", False) else 0)
        is_stop = isinstance(error, (self.session.Failed, KeyboardInterrupt)) and type(error) is not KeyboardInterrupt
        return is_stop and 0 < most <= self.session.testsfailed

    def _unfinished(self):
        orders = self.line.orders
        if orders and orders["scope"] != "rest":
            return orders["unfinished"]
        return [EVERYTHING] if self.waiting else []

    # Innermost: by now the fixtures are torn down, and pytest-cov has not yet judged.
    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_runtestloop(self, session):
        outcome = yield
        for reports in list(self.open.values()):
            if any(report.failed for report in reports):
                self._finish(reports)
        error = outcome.excinfo[1] if outcome.excinfo else None
        if error and not self._is_fail_fast(error):
            return self._stop(f"pytest stopped early: {str(error) or type(error).__name__}", "", pytest.ExitCode.INTERRUPTED)

        folder = os.path.join(self.line.scratch, "coverage") if coverage_data.is_measured(self.config) else None
        orders = self.line.orders
        memo = {"coverage": folder, "sequences": list(self.sequences.values()) if self.failed_reports and not orders else []}
        self.has_settled = True
        answer = self.line.settle(min(session.testsfailed, 1), self._unfinished(), memo)
        if answer == "fail":
            session.testsfailed = max(session.testsfailed, 1)
        elif answer == "pass":
            session.testsfailed -= self.failed_reports
            outcome.force_result(True)
            if folder and not orders:
                coverage_data.merge(folder, LAUNCH["cwd"])

    def pytest_sessionfinish(self, exitstatus):
        if not self.has_settled:
            self._stop(f"pytest exited with {int(exitstatus)} before it ran its tests.", "", exitstatus)
