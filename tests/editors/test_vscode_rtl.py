"""The proofreading view, in real VS Code."""

import pytest
from playwright.sync_api import expect

from code_server import frozen, open_file, proofreading_view, run_command, saved, servers, status, type_at_end, vscode
from waiting import eventually

pytestmark = pytest.mark.editors
ESSAY = """\
# یادداشت

😀 او هر روز **به مدرسه** می رود و
بچه ها را نمی بیند.

کتاب ها را با `<img src=x> می رود` آوردم.

آن‌ها آمدند و آن‌ها رفتند، ولی آنها می مانند.

گزارش نتایج بررسی علل افزایش قیمت مسکن شهر منتشر شد.
"""


def write(tmp_path, name, text):
    (tmp_path / "work").mkdir(exist_ok=True)
    (tmp_path / "work" / name).write_bytes(text.encode())
    return tmp_path / "work" / name


def test_from_opening_the_view_to_the_saved_bytes(tmp_path):
    essay = write(tmp_path, "essay.md", ESSAY.replace("\n", "\r\n"))
    with vscode(tmp_path, essay, size=(1300, 800)) as page:
        view = proofreading_view(page)
        current, card = view.locator(".current"), view.locator("footer")

        def expect_current(words):
            eventually(lambda: "".join(current.all_text_contents()) == words)

        wrapped = view.locator("p", has_text="مدرسه")
        expect(wrapped).to_contain_text("بچه ها")
        first, last = (wrapped.locator(".finding").nth(order).bounding_box() for order in (0, 1))
        assert first["x"] > last["x"], "the paragraph runs from the right"
        expect(wrapped.locator(".markup")).to_have_text(["**", "**"])
        expect(view.locator(".code")).to_contain_text("<img src=x> می رود")
        expect(view.locator("img")).to_have_count(0)
        expect(view.locator(".phrase").first).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
        expect(view.locator(".chain").first).to_contain_text("گزارش")
        assert card.evaluate("async () => (await document.fonts.load('1em Vazirmatn')).length") == 1
        view.get_by_role("button", name="Half-spaces").click()
        expect(view.locator(".half-space").first).to_have_css("border-left-style", "solid")

        page.keyboard.press("n")
        expect_current("می رود")
        page.keyboard.press("Enter")
        expect_current("بچه ها")
        card.get_by_role("button", name="Ignore here").click()
        expect_current("نمی بیند")
        page.keyboard.press("1")
        expect_current("کتاب ها")
        card.get_by_role("button", name="Accept").click()
        expect_current("آنها")
        assert "کتاب ها" in (essay.parent / "nimfasele.toml").read_text("utf-8")
        page.keyboard.press("Control+z")
        expect(wrapped).to_contain_text("نمی بیند")
        expect(wrapped).to_contain_text("می‌رود")

        view.locator("summary").click()
        change_all = view.locator("h2 + .row").get_by_role("button").nth(1)
        expect(change_all).to_be_visible()
        view.locator(".finding", has_text="مانند").click()
        expect_current("می مانند")
        # Both buttons are older than the text. The fix of one place is dropped, and the one in bulk still holds.
        with frozen(servers()):
            type_at_end(page, "")
            page.keyboard.press("Control+Home")
            page.keyboard.insert_text("\n")
            card.get_by_role("button", name="Write").click()
            change_all.click()
        expect(view.locator("h2")).to_have_count(0)
        expect(view.locator("[data-line='1']")).to_contain_text("یادداشت")
        view.locator(".finding", has_text="می مانند").click()
        expect_current("می مانند")
        page.keyboard.press("Enter")
        expect(view.locator("main")).to_contain_text("می‌مانند")
        mended = "\n" + ESSAY.replace("می رود و", "می‌رود و").replace("آنها می مانند", "آن‌ها می‌مانند")
        assert saved(page, essay) == mended.replace("\n", "\r\n")


def test_the_view_follows_the_editor_through_a_book(tmp_path):
    book = write(tmp_path, "book.txt", "".join(f"روز {day} او به مدرسه می رود.\n" for day in range(1, 5001)))
    write(tmp_path, "page.html", "<p>بچه ها <b>آمدند</b>.</p>\n")
    with vscode(tmp_path, book, {"nimfasele.language": "fa"}, size=(1300, 700)) as page:
        view = proofreading_view(page)
        expect(view.locator("summary")).to_have_text("یافته‌ها: ۵٬۰۰۰")
        view.get_by_role("button", name="قبلی").click()
        expect(view.locator(".place")).to_have_text("۵٬۰۰۰ از ۵٬۰۰۰")
        expect(view.locator("[data-line='4999'] .current").first).to_be_in_viewport()
        expect(page.locator(".view-line", has_text="5000")).to_be_visible()
        assert view.locator(".line").count() < 300

        type_at_end(page, "نمی بیند")
        expect(view.locator(".cursor .finding")).to_have_text("نمی بیند")
        page.keyboard.press("Control+g")
        page.keyboard.type("2500\n")
        expect(view.locator(".cursor", has_text="2500")).to_be_in_viewport()
        view.locator(".cursor").hover()
        page.mouse.wheel(0, -3000)
        expect(page.locator(".view-line", has_text="2500")).to_have_count(0)

        view.get_by_role("button", name="اصلاح همه").click()
        status(page, 0)
        page.keyboard.press("Control+z")
        status(page, 5001)

        run_command(page, "View: Focus First Editor Group")
        open_file(page, "page.html")
        expect(view.locator(".finding")).to_have_text(["بچه ها"])
        colour = view.locator("main").evaluate("text => getComputedStyle(text).color")
        run_command(page, "Preferences: Toggle between Light/Dark Themes")
        expect(view.locator("main")).not_to_have_css("color", colour)
