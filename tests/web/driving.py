"""What a person does in the studio."""

import base64
import json
from uuid import uuid4

import httpx
from playwright.sync_api import expect


def settled(page):
    expect(page.locator(".waiting, [aria-busy=true]")).to_have_count(0)


def choose(page, menu, item):
    page.get_by_role("button", name=menu, exact=True).click()
    page.get_by_role("menuitem", name=item).first.click()
    expect(page.get_by_role("menu")).to_have_count(0)


def download(page, item, menu="Export"):
    with page.expect_download() as file:
        choose(page, menu, item)
    return file.value.path()


def rpc(root, method, **request):
    answer = httpx.post(
        f"{root.rstrip('/')}/wirelift.v1.ProjectService/{method}", json=request, timeout=120
    )
    assert answer.is_success, answer.text
    return answer.json()


def open_project(page, method, name="Shop", **request):
    """A new project, filled by this call."""
    root, key = page.url.partition("#")[0], uuid4().hex
    rpc(root, "CreateProject", projectId=key, name=name)
    rpc(root, method, projectId=key, requestId="seed", **request)
    page.goto(f"{root}#project/{key}")
    expect(board(page)).to_be_visible()
    page.evaluate("document.fonts.ready")
    return page


def board(page):
    return page.get_by_role("application", name="Board")


def shown(page, words):
    return page.locator(".world").get_by_text(words, exact=True)


def saved_design(page):
    """What the server has, once the page has sent all."""
    expect(page.locator(".save-state")).to_have_text("Saved")
    root, _, key = page.url.partition("#project/")
    file = rpc(root, "ExportProject", projectId=key, format="design")["file"]
    return json.loads(base64.b64decode(file["content"]))


def outline(element):
    """Such as "screen(Hello button(Save))": a part is its words, or its type and children."""
    inside = " ".join(map(outline, element.get("children", [])))
    return (
        element.get("text") or element.get("icon") or element["type"] + f"({inside})" * bool(inside)
    )


def find(element, words):
    """From the screen down to the part with these words, or this icon."""
    if words in (element.get("text"), element.get("icon")):
        return [element]
    paths = (find(child, words) for child in element.get("children", []))
    return next(([element, *path] for path in paths if path), [])


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click(page, words, **options):
    page.mouse.click(*centre(shown(page, words)), **options)


def drag(page, *points):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=3)
    page.mouse.up()
