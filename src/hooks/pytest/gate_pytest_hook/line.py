"""The line to Gate, as `protocol.ts` defines it."""

import os
import sys
import tempfile
import time
from json import JSONEncoder, load

SESSION_VARIABLE = "GATE_SESSION"
POLL_SECONDS = 0.005
FOLDER = os.path.dirname(os.path.dirname(__file__))
SHIMS = os.path.join(os.path.dirname(FOLDER), "shims")

# Taken before any other plugin or conftest.py changes them.
LAUNCH = {"cwd": os.getcwd(), "env": dict(os.environ)}
MODULE_PATH = list(sys.path)

encode = JSONEncoder().encode


def relaunch(args):
    """The same interpreter and module path, whatever wrapper or script started pytest."""
    flags = [f"-W{option}" for option in sys.warnoptions] + ["-Xdev"] * sys.flags.dev_mode + ["-O"] * sys.flags.optimize
    code = f"import sys; sys.path[:] = {MODULE_PATH!r}; sys.argv[0] = {sys.argv[0]!r}; import pytest; sys.exit(pytest.main())"
    return [sys.executable, *flags, "-c", code, *args]


def without_hooks(environment):
    """The variables that change, so that the tests see what they would without Gate."""
    changed = {SESSION_VARIABLE: "", "GATE_NODE": ""}
    for name in ("PATH", "PYTHONPATH"):
        folders = environment.get(name, "").split(os.pathsep)
        changed[name] = os.pathsep.join(one for one in folders if one != FOLDER and not one.startswith(SHIMS))
    preload = "--require " + encode(os.path.join(os.path.dirname(FOLDER), "hook-preload.cjs"))
    changed["NODE_OPTIONS"] = environment.get("NODE_OPTIONS", "").replace(preload, "").strip()
    return changed


def set_variables(values):
    for name, value in values.items():
        if value:
            os.environ[name] = value
        else:
            os.environ.pop(name, None)


class Line:
    def __init__(self, folder):
        with open(os.path.join(folder, "session.json"), encoding="utf-8") as file:
            session = load(file)
        self.orders = session.get("orders")
        self.scratch = tempfile.mkdtemp(prefix=f"{int(time.time() * 1000)}-", dir=folder)
        self._gate = session["pid"]
        self._log = None
        changed = without_hooks(os.environ)
        self._hooked = {name: os.environ.get(name) for name in changed}
        set_variables(changed)

    @classmethod
    def claim(cls):
        """None where Gate is not driving. What this process starts from now on is not driven."""
        folder = os.environ.get(SESSION_VARIABLE)
        return cls(folder) if folder and os.path.exists(os.path.join(folder, "session.json")) else None

    def release(self):
        """A script may call `pytest.main` again."""
        set_variables(self._hooked)
        if self._log:
            self._log.close()

    def start(self, command, args):
        self.send({"type": "start", "runner": "pytest", "command": command, "argv": relaunch(args), **LAUNCH})

    def send(self, event):
        self._log = self._log or open(self.scratch + ".log", "ab")
        self._log.write((encode(event) + "\n").encode())
        self._log.flush()

    def settle(self, exit_code, unfinished, memo=None):
        """Ends the log, and waits while Gate settles the failures."""
        self.send({"type": "end", "exit": exit_code, "unfinished": unfinished, "memo": memo})
        open(self.scratch + ".ask", "w").close()
        while not os.path.exists(self.scratch + ".answer"):
            if not os.path.exists(self.scratch) or not self._is_gate_alive():
                return "as-is"
            time.sleep(POLL_SECONDS)
        with open(self.scratch + ".answer", encoding="utf-8") as file:
            return file.read()

    def _is_gate_alive(self):
        try:
            # On Windows, any signal ends the process.
            if os.name == "posix":
                os.kill(self._gate, 0)
        except OSError as error:
            return not isinstance(error, ProcessLookupError)
        return True
