"""The main flow in the system's Firefox, which Playwright can't drive."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from helpers import SKETCH, studio_of


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} isn't on PATH"
    return found


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    for argument in ("--headless", "--width=1360", "--height=940"):
        options.add_argument(argument)
    # It looks up no name, so its own services reach nobody. The studio's address is a number.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


def test_from_a_photo_through_corrections_to_a_prototype_that_is_played(firefox, everything):
    def found(path):
        return WebDriverWait(firefox, 90, 0.2).until(lambda d: d.find_element(By.XPATH, path))

    def labelled(label):
        return found(f'//*[@aria-label="{label}"]')

    def shown(words):
        return found(f'//*[@class="world"]//*[text()="{words}"]')

    def press(*keys):
        ActionChains(firefox).send_keys(*keys).perform()

    def choose(menu, item):
        labelled(menu).click()
        found(f'//*[@role="menuitem"][span="{item}"]').click()

    firefox.get(studio_of(everything))
    labelled("Choose files").send_keys(str(SKETCH))
    shown("Save").click()
    press(Keys.ENTER)
    labelled("Words on the board")
    press("Cook & eat", Keys.ENTER, "c")
    found('//button[starts-with(., "Check the other") or .="Accept"]').click()
    found('//*[@aria-label="As it was drawn"]/*[name()="image"]')
    press(Keys.ESCAPE)

    choose("Screens", "Tablet")
    found('//*[@class="title"][.="Screen 2"]')
    choose("Add", "Heading")
    heading = shown("Heading")
    press("1")
    shown("Cook & eat").click()
    link = found('//*[@data-handle="link"]')
    ActionChains(firefox).click_and_hold(link).move_by_offset(9, 9).release(heading).perform()
    found('//*[@data-bold="true"]')
    found('//*[@class="save-state"][.="Saved"]')

    firefox.refresh()
    labelled("Play").click()
    labelled("Cook & eat").click()
    assert found('//section[@aria-label="Screen 2"]').text == "Heading"
