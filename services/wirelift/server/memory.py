"""How much memory this process may take."""

import os
from contextlib import suppress
from pathlib import Path

# A container's own limit, under cgroups v2 and v1.
_LIMIT_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_ASSUMED_BYTES = 8 * 2**30  # on Windows, which has no sysconf


def memory_limit() -> int:
    if not hasattr(os, "sysconf"):
        return _ASSUMED_BYTES
    limits = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    for file in _LIMIT_FILES:
        with suppress(OSError, ValueError):  # it says "max" for none
            limits.append(int(Path(file).read_text(encoding="ascii")))
    return min(limits)
