"""The dashboard's page in headless Chromium."""

import contextlib
import json
import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import demo
from tests.support import note_file

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
MARKUP = "<img src=/x onerror=document.body.remove()><script>document.body.remove()</script>"
expect.set_options(timeout=60_000)


@pytest.fixture
def shop(user, tmp_path):
    return demo.build(user, tmp_path / "shöp")


@contextlib.contextmanager
def visiting(repo):
    """Yields a page, and fails if it logs an error or asks any other server for anything."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with demo.Server(repo) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=FLAGS, chromium_sandbox=not is_root)
        page, faults, own = browser.new_page(), [], f"http://127.0.0.1:{server.port}/"
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Failed to load resource" in said.text or faults.append(said.text))
        page.on("request", lambda asked: asked.url.removeprefix("blob:").startswith(own) or faults.append(asked.url))
        page.goto(server.url)
        expect(page.locator(".connection")).to_have_text("Live")
        yield page, server
        browser.close()
    assert faults == []


def test_notes_are_found_confirmed_and_edited_by_keyboard_and_nothing_is_overwritten(shop):
    with visiting(shop) as (page, _):
        title, press = page.locator("article > h2"), page.keyboard.press
        expect(page.locator(".markdown strong")).to_have_text("rotates")
        expect(page.get_by_role("button", name="To review")).to_have_text("To review1")
        press("c")
        expect(page.locator("article .state").first).to_have_text("Fresh")
        expect(page.get_by_role("button", name="To review")).to_have_text("To review")
        press("j")
        expect(title).to_have_text("Money is stored in whole cents")

        press("/")
        page.keyboard.type("webhooks")
        expect(page.locator(".results li")).to_have_count(1)
        expect(title).to_have_text("Webhooks arrive out of order")
        press("Escape")
        press("e")
        page.get_by_label("Content").fill("Sort by *sequence*.")
        (path,) = shop.root.rglob("webhooks-arrive-*.md")
        theirs = path.read_text().replace("first.", "first, says Ben.")
        path.write_text(theirs)
        expect(page.locator(".editor .banner")).to_contain_text("says Ben")
        press("Control+Enter")
        expect(page.locator(".editor .banner pre")).to_be_visible()
        expect(page.locator(".editor .banner")).to_contain_text("nothing was saved")
        assert path.read_text() == theirs

        page.once("dialog", lambda question: question.dismiss())
        page.get_by_role("link", name="Tasks").click()
        page.get_by_role("button", name="I have merged").click()
        expect(page.get_by_label("Content")).to_have_value("Sort by *sequence*.")
        press("Control+Enter")
        expect(page.locator("article .markdown em")).to_have_text("sequence")
        assert path.read_text().endswith("\nSort by *sequence*.\n")

        page.get_by_role("button", name="Delete").click()
        expect(page.locator(".results li")).to_have_count(0)
        page.get_by_role("button", name="Undo").click()
        expect(page.locator(".results li")).to_have_count(1)
        page.reload()
        expect(title).to_have_text("Webhooks arrive out of order")


def test_every_page_shows_the_project_follows_it_and_changes_nothing(shop):
    with visiting(shop) as (page, _):
        press = page.keyboard.press
        press("2")
        expect(page.get_by_label("In progress").locator(".task")).to_have_count(2)
        press("3")
        expect(page.locator(".timeline h2")).to_have_text([each["goal"][0] for each in demo.HANDOFFS])
        press("4")
        expect(page.locator(".trend circle")).to_have_count(6)
        expect(page.locator(".tile.grade-a").first).to_be_visible()
        page.locator(".heatmap").get_by_label("shop/legacy.py").click()
        expect(page.locator(".findings")).to_contain_text("import os, sys")
        press("5")
        page.get_by_label("Symbol or file").fill("refresh_t")
        page.get_by_role("link", name="refresh_token").click()
        names = ["refresh_token", "authorised", "receive", "charge", "refund", "pay", "test_refund"]
        expect(page.locator(".node strong")).to_have_text(names)
        expect(page.locator(".radius path")).to_have_count(6)
        with page.expect_download() as download:
            page.get_by_role("button", name="Export JSON").click()
        exported = json.loads(download.value.path().read_text(encoding="utf-8"))
        assert [len(exported[key]) for key in ("notes", "tasks", "handoffs", "scores")] == [7, 5, 2, 40]
        assert shop.git("status", "--porcelain") == ""
        assert not list(shop.user.home.rglob("scores.jsonl")) and not (shop / ".avvarre/history.json").exists()

        shop.write(
            {"shop/cron.py": "from shop.auth import session\n\n\ndef nightly():\n    session.refresh_token(1)\n"}
        )
        expect(page.locator(".radius")).to_contain_text("nightly")
        press("4")
        expect(page.locator(".heatmap").get_by_label("shop/cron.py")).to_be_visible()

        light = page.evaluate("getComputedStyle(document.body).backgroundColor")
        press("t")
        expect(page.locator("body")).not_to_have_css("background-color", light)
        press("t")
        expect(page.locator("body")).to_have_css("background-color", light)
        page.emulate_media(color_scheme="dark")
        expect(page.locator("body")).not_to_have_css("background-color", light)


def test_the_impact_page_names_endpoints_and_what_usually_changes_too(user, tmp_path):
    api = "from flask import Flask\nfrom cart import total\n\napp = Flask(__name__)\n\n\n"
    api += '@app.get("/total")\ndef show():\n    return total()\n'
    repo = user.repo(tmp_path / "api", {"api.py": api, "requirements.txt": "flask\n"})
    for price in range(3):
        repo.write({"cart.py": f"def total():\n    return {price}\n", "prices.csv": f"tea,{price}\n"})
        repo.commit()
    with visiting(repo) as (page, _):
        page.keyboard.press("5")
        page.get_by_label("Symbol or file").fill("cart.py")
        page.keyboard.press("Enter")
        expect(page.locator(".card", has_text="Usually changes with")).to_contain_text("3 of 3 commits")
        page.locator(".card", has_text="Endpoints").get_by_role("link", name="GET /total").click()
        expect(page.locator("h2 code")).to_contain_text("api.py")


def test_an_empty_project_fills_live_and_its_text_stays_text(user, tmp_path):
    repo = user.repo(tmp_path / "blank", {"notes.txt": "Nothing yet.\n"}, init=False)
    with visiting(repo) as (page, server):
        main = page.locator("main")
        for key, words in enumerate(("No notes", "No tasks", "No hand-offs", "No files", "Name a symbol"), 1):
            page.keyboard.press(str(key))
            expect(page.locator(".empty h2")).to_contain_text(words)
        assert not (repo / ".avvarre").exists()

        page.keyboard.press("2")
        page.get_by_label("New task").fill(MARKUP)
        page.keyboard.press("Enter")
        page.get_by_role("button", name=re.compile("^Start")).click()
        expect(page.get_by_label("In progress")).to_contain_text(MARKUP)
        page.get_by_role("link", name="Hand-offs").click()
        expect(main).to_contain_text("No hand-offs")
        repo.write({".avvarre/sessions/2026-01-01-a.md": f"---\nauthor: {MARKUP}\n---\n## Goal\n- {MARKUP}\n"})
        expect(page.locator(".timeline h2")).to_have_text(MARKUP)
        page.get_by_role("link", name="Notes").click()
        expect(main).to_contain_text("No notes")
        content = f"{MARKUP}\n\n[a](javascript:document.body.remove()) ![b](/y.png)\n\n|c|\n|-:|\n|d|"
        repo.write({".avvarre/memory/fact/a.md": note_file(MARKUP, content, author=MARKUP, anchors=MARKUP)})
        expect(page.locator("article > h2")).to_have_text(MARKUP)
        expect(page.locator(".markdown")).to_contain_text(MARKUP)
        expect(main.locator("img, script, .markdown [href]")).to_have_count(0)

        page.keyboard.press("n")
        page.keyboard.type("Mine")
        page.keyboard.press("Control+Enter")
        expect(page.locator("article > h2")).to_have_text("Mine")
        expect(page.locator(".results li")).to_have_count(2)
        server.process.kill()
        expect(page.locator(".outage")).to_contain_text("The dashboard has stopped")
