"""The manifests, against a real kube-apiserver and KEDA's documented fields."""

import shutil
import subprocess
from dataclasses import fields

import pytest
import trustme
import yaml

from fleet.pods import KUBERNETES, manifests
from fleet.processes import Fleet, free_port, wait_until
from helpers import ROOT
from wirelift.gateway.translation import METHODS
from wirelift.jobs.queueing import QUEUE
from wirelift.rpc.calls import LONGEST_SECONDS
from wirelift.server.settings import Settings


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    with Fleet(folder := tmp_path_factory.mktemp("cluster")) as fleet:
        etcd, peer, port = (
            f"http://127.0.0.1:{free_port()}",
            f"http://127.0.0.1:{free_port()}",
            free_port(),
        )
        fleet.run(
            "etcd",
            "--listen-client-urls",
            etcd,
            "--advertise-client-urls",
            etcd,
            "--listen-peer-urls",
            peer,
        )
        trustme.CA(key_type=trustme.KeyType.RSA).private_key_pem.write_to_path(
            key := folder / "key"
        )
        (folder / "tokens").write_text("secret,admin,admin,system:masters\n")
        settings = {
            "etcd-servers": etcd,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "endpoint-reconciler-type": "none",
            "secure-port": port,
            "cert-dir": folder,
            "token-auth-file": folder / "tokens",
            "service-account-issuer": "https://127.0.0.1",
            "service-account-key-file": key,
            "service-account-signing-key-file": key,
            "service-cluster-ip-range": "10.96.0.0/24",
        }
        fleet.run("kube-apiserver", *(f"--{name}={value}" for name, value in settings.items()))
        (folder / "config").touch()
        reach = [
            f"--server=https://127.0.0.1:{port}",
            "--token=secret",
            "--insecure-skip-tls-verify",
        ]
        reach += [f"--kubeconfig={folder / 'config'}", f"--cache-dir={folder / 'cache'}"]

        def call(*words, **options):
            return subprocess.run(
                ["kubectl", *reach, *words], capture_output=True, text=True, **options
            )

        wait_until(lambda: call("get", "--raw", "/readyz").returncode == 0, "the API server")
        assert call("apply", "-f", KUBERNETES / "base/namespace.yaml").returncode == 0
        yield call


def apply(kubectl, objects):
    """The server has no CRDs, so it can't judge KEDA's or the Gateway API's resources."""
    objects = [m for m in objects if not m["apiVersion"].startswith(("keda.sh", "gateway."))]
    strictly = ("--dry-run=server", "--validate=strict", "--warnings-as-errors")
    return kubectl("apply", *strictly, "-f", "-", input=yaml.safe_dump_all(objects))


@pytest.fixture(scope="module")
def overlay(tmp_path_factory):
    folder = shutil.copytree(KUBERNETES, tmp_path_factory.mktemp("overlay") / "kubernetes")
    (folder / "mine").mkdir()
    (folder / "mine/kustomization.yaml").write_text(
        "{resources: [../base, ../edge], components: [../keda]}"
    )
    return manifests(folder / "mine")


@pytest.mark.parametrize("folder", ["base", "gpu"])
def test_the_api_server_takes_them_as_restricted_pods(kubectl, folder):
    result = apply(kubectl, manifests(KUBERNETES / folder))
    assert result.returncode == 0, result.stderr


def test_the_check_would_catch_a_wrong_selector_or_a_loose_pod(kubectl):
    wrong, loose = [m for m in manifests(KUBERNETES / "base") if m["kind"] == "Deployment"][:2]
    wrong["spec"]["selector"]["matchLabels"]["app"] = "other"
    del loose["spec"]["template"]["spec"]["securityContext"]
    assert all(apply(kubectl, [faulty]).returncode for faulty in (wrong, loose))


def test_keda_scales_workers_on_our_queue(kubectl, overlay):
    assert apply(kubectl, overlay).returncode == 0
    specs = {(m["kind"], m["metadata"]["name"]): m["spec"] for m in overlay if "spec" in m}
    scaling = specs["ScaledObject", "worker"]
    (trigger,) = scaling["triggers"]
    assert set(trigger["metadata"]) == {"address", "listName", "listLength"}
    assert (trigger["metadata"]["listName"], scaling["minReplicaCount"]) == (QUEUE, 1)
    assert ("TriggerAuthentication", trigger["authenticationRef"]["name"]) in specs
    assert "replicas" not in specs["Deployment", scaling["scaleTargetRef"]["name"]]


def test_every_pod_is_confined_probed_and_sized():
    for manifest in manifests(KUBERNETES / "gpu"):
        if manifest["kind"] in ("Deployment", "StatefulSet"):
            for container in manifest["spec"]["template"]["spec"]["containers"]:
                assert container["securityContext"]["readOnlyRootFilesystem"]
                assert {"readinessProbe", "livenessProbe"} <= set(container)
                assert container["resources"]["limits"]["memory"]


def by_name(objects, kind):
    return {m["metadata"]["name"]: m for m in objects if m["kind"] == kind}


def admits(objects, app, port, caller):
    """`caller` has the labels of a pod in the namespace, or of another namespace."""

    def matches(selector, labels):
        wanted = {key: [value] for key, value in selector.get("matchLabels", {}).items()}
        wanted |= {each["key"]: each["values"] for each in selector.get("matchExpressions", [])}
        return all(labels.get(key) in values for key, values in wanted.items())

    return any(
        {"port": port} in rule["ports"] and matches(selector, caller)
        for policy in by_name(objects, "NetworkPolicy").values()
        if matches(policy["spec"]["podSelector"], {"app": app})
        for rule in policy["spec"].get("ingress", [])
        for peer in rule["from"]
        for selector in peer.values()
    )


def test_the_routes_reach_every_service_past_the_network_policies(overlay):
    (grpc,), (http,) = (by_name(overlay, f"{k}Route").values() for k in ("GRPC", "HTTP"))
    (gateway,) = by_name(overlay, "Gateway").values()
    assert grpc["spec"]["parentRefs"] == http["spec"]["parentRefs"] == [gateway["metadata"]]
    proxies = by_name(overlay, "Namespace")[gateway["metadata"]["namespace"]]["metadata"]["labels"]

    def served_by(rule):
        (backend,) = rule["backendRefs"]
        (port,) = by_name(overlay, "Service")[backend["name"]]["spec"]["ports"]
        assert port["port"] == backend["port"]
        assert admits(overlay, backend["name"], backend["port"], proxies)
        assert not admits(overlay, backend["name"], backend["port"], {})
        pod = by_name(overlay, "Deployment")[backend["name"]]["spec"]["template"]["spec"]
        return pod["containers"][0]["args"], port.get("appProtocol")

    *named, otherwise = grpc["spec"]["rules"]
    rules = {match["method"]["service"]: rule for rule in named for match in rule["matches"]}
    for method in METHODS:
        services, protocol = served_by(rules.get(method.path.split("/")[1], otherwise))
        assert (method.service in services, protocol) == (True, "kubernetes.io/h2c")
    (rule,) = http["spec"]["rules"]
    assert "gateway" in served_by(rule)[0]
    assert rule["timeouts"]["request"] == f"{LONGEST_SECONDS}s"


@pytest.mark.parametrize(
    ("caller", "called"),
    [
        ("gateway", "detection icons layout parsing jobs"),
        ("jobs", "detection icons layout parsing"),
        ("parsing", "detection icons layout"),
        ("worker", "detection icons layout"),
    ],
)
def test_the_services_may_call_what_they_need(overlay, caller, called):
    assert all(admits(overlay, app, 50051, {"app": caller}) for app in called.split())
    assert admits(overlay, "redis", 6379, {"app": caller}) == (caller in ("jobs", "worker"))


def test_every_setting_is_in_the_docs_once():
    table = (ROOT / "docs/server.md").read_text()
    for setting in fields(Settings):
        assert table.count(f"| `--{setting.name.replace('_', '-')}`") == 1, setting.name
