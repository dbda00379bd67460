"""What the images must do as the manifests run them. Each trial raises if they don't."""

import base64
import io
import json
import uuid
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import httpx
import tenacity
from PIL import Image

from fleet import trials
from fleet.cluster import Cluster
from fleet.pods import SECRETS, read_pods
from fleet.processes import ROOT, wait_until
from timing.samples import list_graph
from wirelift.core import limits
from wirelift.core.errors import BusyError
from wirelift.core.graph import Graph
from wirelift.generation.graph_files import sources_in
from wirelift.rpc.layout_messages import graph_message
from wirelift.v1 import layout_pb2, layout_pb2_grpc, parsing_pb2, parsing_pb2_grpc

SERVERS = ("detection", "icons", "layout", "parsing", "jobs", "gateway")
_VICTIMS = ("worker", "redis", "detection", "jobs", "gateway")
_IMAGES_BETWEEN_KILLS = 4
_BUTTON = {"components": [{"id": "go", "type": "button", "text": "Go"}]}
_MOST_CALLS = 16  # the manifests'


class _PassingError(Exception):
    pass


@tenacity.retry(
    retry=tenacity.retry_if_exception_type((_PassingError, httpx.TransportError)),
    wait=tenacity.wait_fixed(2),
    stop=tenacity.stop_after_delay(600),
    reraise=True,
)
def _post(cluster: Cluster, method: str, **fields: object) -> Any:
    """Through the gateway, and again while a container is down."""
    answer = httpx.post(
        f"http://{cluster.addresses['gateway']}:8420/wirelift.v1.{method}",
        json=fields,
        headers={"authorization": f"Bearer {SECRETS['token']}"},
        timeout=300,
        trust_env=False,
    )
    if not answer.is_success:
        kind = _PassingError if answer.status_code in (429, 503) else AssertionError
        raise kind(f"{method}: {answer.text}")
    return answer.json()


def _encoded(image: bytes) -> str:
    return base64.b64encode(image).decode()


def _example(name: str) -> bytes:
    return (ROOT / "examples" / name).read_bytes()


def _expect(is_so: object, what: str) -> None:
    if not is_so:
        raise AssertionError(f"not so: {what}")
    print(f"ok: {what}", flush=True)


def _parse_and_generate(cluster: Cluster) -> None:
    for name, word in (("sketch.jpg", "Recipes"), ("screenshot.png", "")):
        answer = _post(
            cluster, "ParsingService/Parse", image=_encoded(_example(name)), format="html"
        )
        document, html = answer["document"], base64.b64decode(answer["file"]["content"]).decode()
        is_right = name.startswith(document["kind"]) and document["screens"] and word in html
        _expect(is_right, f"{name} is parsed and exported")
    layouts = _post(cluster, "LayoutService/Generate", graph=_BUTTON, count=1)["layouts"]
    _expect(layouts[0]["children"], "a layout is generated")


def work(cluster: Cluster) -> None:
    """Parse, generate, save a project, and finish a batch while containers are killed."""
    post = partial(_post, cluster)
    _parse_and_generate(cluster)
    project = post("ProjectService/CreateProject", projectId=uuid.uuid4().hex, name="Trial")
    at = {"projectId": project["update"]["project"]["id"]}
    image = _encoded(trials.screenshot(0))
    post("ProjectService/AddImage", **at, requestId="add", image=image, name="a.jpg")
    update = post("ProjectService/GetProject", **at)["update"]
    before = next(record for record in update["records"] if "node" in record)
    after = json.loads(json.dumps(before))
    after["node"]["element"]["name"] = "Renamed"
    edit = {
        "revision": update["project"]["revision"],
        "changes": [{"before": before, "after": after}],
    }
    post("ProjectService/SaveProject", **at, requestId="save", **edit)

    count = _IMAGES_BETWEEN_KILLS * (len(_VICTIMS) + 1)
    job = {"jobId": post("JobService/CreateJob", requestId=uuid.uuid4().hex)["job"]["id"]}
    for number in range(count):
        image = _encoded(trials.screenshot(number))
        post("JobService/UploadImages", **job, name=f"{number}.jpg", image=image)
    post("JobService/CloseJob", **job)

    def wait_for_results(least: int) -> int:
        def succeeded() -> int:
            return int(post("JobService/GetJob", **job)["job"].get("succeeded", 0))

        wait_until(lambda: succeeded() >= least, "results", 900, 1)
        return succeeded()

    for turn, victim in enumerate(_VICTIMS):
        finished = wait_for_results(turn * _IMAGES_BETWEEN_KILLS + 1)
        cluster.kill_and_restart(victim)
        print(f"killed {victim} after {finished} of {count} images", flush=True)
    wait_for_results(count)
    results = post("JobService/ListResults", **job, pageSize=count)["results"]
    _expect(
        Counter((result["name"], result["document"]["height"]) for result in results)
        == Counter((f"{number}.jpg", 600 + number) for number in range(count)),
        "each image of the batch has exactly one result",
    )
    _expect(
        after in post("ProjectService/GetProject", **at)["update"]["records"], "the edit is kept"
    )


def largest(cluster: Cluster) -> None:
    """The largest legal inputs, many at once. Each is answered, or refused for now."""

    def at_once(name: str, stub: Any, method: str, requests: Iterable[Any], what: str) -> None:
        connection = cluster.connection(name)

        def is_answered(request: Any) -> bool:
            try:
                return bool(connection.call(getattr(stub(connection.channel), method), request))
            except BusyError:
                return False

        with ThreadPoolExecutor(_MOST_CALLS) as threads:
            answered = list(threads.map(is_answered, requests))
        cluster.check()
        _expect(any(answered), f"{what}: {sum(answered)} of {len(answered)} at once are answered")
        print(f"peak MB so far: {cluster.peak_megabytes()}", flush=True)

    heaviest = trials.screenshot(0).ljust(limits.MAX_IMAGE_BYTES, b"\0")
    parse = partial(at_once, "parsing", parsing_pb2_grpc.ParsingServiceStub, "Parse")
    parse([parsing_pb2.ParseRequest(image=heaviest)] * _MOST_CALLS, "the heaviest file")
    parse([parsing_pb2.ParseRequest(image=_tallest())] * 4, "the tallest screenshot")
    _heavy_batch(cluster, _encoded(heaviest))
    (graph,) = sources_in(list_graph(limits.MAX_COMPONENTS))
    assert isinstance(graph, Graph)
    request = layout_pb2.GenerateRequest(graph=graph_message(graph), count=limits.MAX_LAYOUTS)
    at_once(
        "layout", layout_pb2_grpc.LayoutServiceStub, "Generate", [request] * 4, "the most layouts"
    )


def _heavy_batch(cluster: Cluster, image: str, count: int = 2) -> None:
    """As many at once as the gateway takes, and as a worker has processes."""
    post = partial(_post, cluster)
    job = {"jobId": post("JobService/CreateJob")["job"]["id"]}
    upload = partial(post, "JobService/UploadImages", **job, image=image)
    with ThreadPoolExecutor(count) as threads:
        list(threads.map(lambda number: upload(name=f"{number}.jpg"), range(count)))
    wait_until(
        lambda: post("JobService/GetJob", **job)["job"].get("succeeded") == count, "results", 900, 2
    )
    print(f"ok: the same in a batch\npeak MB so far: {cluster.peak_megabytes()}", flush=True)


def _tallest() -> bytes:
    width = limits.MAX_IMAGE_PIXELS // limits.MAX_IMAGE_SIDE
    page = Image.open(io.BytesIO(_example("desktop.png"))).convert("RGB")
    image = Image.new("RGB", (width, limits.MAX_IMAGE_SIDE), "white")
    for top in range(0, image.height, 8 * page.height):
        image.paste(page, (0, top))
    image.save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def without_a_gpu(cluster: Cluster) -> None:
    """The GPU overlay's pods fall back to the CPU, and don't call themselves ready."""
    pods = read_pods("gpu")
    for name in ("detection", "layout"):
        cluster.start(name, pods[name])
    for name in ("detection", "layout"):
        cluster.wait_for_log(name, "it needs a GPU, and runs on cpu")
        cluster.wait_for_health(name, "liveness")
        _expect(not cluster.connection(name).is_healthy(""), f"{name} isn't ready on the CPU")
    _parse_and_generate(cluster)
