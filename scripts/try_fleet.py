"""Put a fleet through its trials, on loopback. Usage: try_fleet.py [TRIAL]..."""

import json
import sys
import tempfile
from pathlib import Path

from fleet import trials
from fleet.processes import Fleet

SIZES = {"chaos": 300, "scale": 10_000, "load": 3, "overhead": 60, "memory": 8}

if __name__ == "__main__":
    for name in sys.argv[1:] or SIZES:
        with tempfile.TemporaryDirectory() as folder, Fleet(Path(folder)) as fleet:
            figures = getattr(trials, name)(fleet, SIZES[name])
        print(name, json.dumps(figures, indent=2, ensure_ascii=False), flush=True)
