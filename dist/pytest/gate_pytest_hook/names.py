"""Names a test as pytest's own JUnit report does."""

import os
import re
from functools import lru_cache

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


@lru_cache(maxsize=None)
def file_at(root, path):
    """None where the id is no path from the root, as under `--pyargs`."""
    file = os.path.normpath(os.path.join(root, path))
    return file if os.path.isfile(file) else None


@lru_cache(maxsize=None)
def named(root, node_id):
    address, bracket, row = node_id.partition("[")
    path, *inner = address.split("::")
    *suite, name = [(path[:-3] if path.endswith(".py") else path).replace("/", "."), *inner]
    name = NOT_IN_XML.sub(lambda found: "#x%02X" % ord(found.group()), name + bracket + row)
    test = {"suite": ".".join(suite), "name": name}
    file = file_at(root, path)
    if file:
        test["file"] = file
    return test
