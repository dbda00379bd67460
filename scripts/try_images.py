"""Build the images, and run the manifests' containers from them. It needs root.

Usage: try_images.py [work] [largest] [without_a_gpu]
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from fleet import image_trials, images
from fleet.cluster import Cluster
from fleet.pods import read_pods
from fleet.processes import Fleet

TRIALS = ("work", "largest", "without_a_gpu")
_REDIS_IMAGE = "TRIAL_REDIS_IMAGE"  # set only within the new namespace


def build_then_try(names: Sequence[str]) -> int:
    base, redis = map(images.pulled_or_stand_in, (images.PYTHON, images.REDIS))
    for target in ("cpu", "gpu", "torchserve") if "without_a_gpu" in names else ("cpu",):
        images.build(target, base)
    print(f"built on {base}; Redis is from {redis}", flush=True)
    isolated = ["unshare", "--net", sys.executable, __file__, *names]
    return subprocess.call(isolated, env=os.environ | {_REDIS_IMAGE: redis})


def try_out(names: Sequence[str], redis_image: str) -> None:
    with tempfile.TemporaryDirectory() as folder, Fleet(Path(folder)) as fleet:
        pods = read_pods("base")
        cluster = Cluster(fleet, pods, {pods["redis"][0].image: redis_image})
        for name, containers in pods.items():
            cluster.start(name, containers)
        for name in image_trials.SERVERS:
            cluster.wait_for_health(name)
        for name in sorted(names, key=TRIALS.index):
            getattr(image_trials, name)(cluster)
            cluster.check()
            print(f"{name} passed; peak MB so far: {cluster.peak_megabytes()}", flush=True)


if __name__ == "__main__":
    chosen = sys.argv[1:] or TRIALS
    if not set(chosen) <= set(TRIALS):
        sys.exit(__doc__)
    if _REDIS_IMAGE not in os.environ:
        sys.exit(build_then_try(chosen))
    try_out(chosen, os.environ[_REDIS_IMAGE])
