"""What a person does in the studio."""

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
