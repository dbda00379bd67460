"""What the manifests ask a cluster to run."""

import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from fleet.processes import ROOT

KUBERNETES = ROOT / "deploy/kubernetes"
SECRETS = {"token": "sesame", "redis-password": "hunter2"}
Manifest = dict[str, Any]


@dataclass(frozen=True)
class Container:
    name: str
    image: str
    command: list[str]
    variables: dict[str, str]
    user: int
    is_read_only: bool
    memory_limit: int  # bytes
    mounts: dict[str, str]  # each path's volume, which is the pod's own unless it is a claim


def manifests(folder: Path) -> list[Manifest]:
    built = subprocess.run(["kubectl", "kustomize", folder], capture_output=True, check=True)
    return list(yaml.safe_load_all(built.stdout))


def read_pods(overlay: str) -> dict[str, list[Container]]:
    """Each pod's containers, with its sidecars first."""
    objects = manifests(KUBERNETES / overlay)
    maps = {m["metadata"]["name"]: m["data"] for m in objects if m["kind"] == "ConfigMap"}
    pods = {
        m["metadata"]["name"]: m["spec"]["template"]["spec"]
        for m in objects
        if "template" in m.get("spec", {})
    }
    return {
        name: [
            _container(spec, name, pod, maps)
            for spec in pod.get("initContainers", []) + pod["containers"]
        ]
        for name, pod in pods.items()
    }


def _container(
    spec: Manifest, pod_name: str, pod: Manifest, maps: Mapping[str, dict[str, str]]
) -> Container:
    variables: dict[str, str] = {}

    def expanded(text: str) -> str:
        return re.sub(r"\$\((\w+)\)", lambda match: variables[match[1]], text)

    for source in spec.get("envFrom", []):
        variables |= maps[source["configMapRef"]["name"]]
    for entry in spec.get("env", []):
        secret = entry.get("valueFrom", {}).get("secretKeyRef")
        variables[entry["name"]] = SECRETS[secret["key"]] if secret else expanded(entry["value"])
    claims = {
        volume["name"]: volume["persistentVolumeClaim"]["claimName"]
        for volume in pod.get("volumes", [])
        if "persistentVolumeClaim" in volume
    }
    limit = spec["resources"]["limits"]["memory"]
    return Container(
        spec["name"],
        spec["image"],
        [expanded(word) for word in spec["command"] + spec["args"]],
        variables,
        pod["securityContext"]["runAsUser"],
        spec["securityContext"]["readOnlyRootFilesystem"],
        int(limit[:-2]) * {"Mi": 2**20, "Gi": 2**30}[limit[-2:]],
        {
            mount["mountPath"]: claims.get(mount["name"], f"{pod_name}-{mount['name']}")
            for mount in spec["volumeMounts"]
        },
    )
