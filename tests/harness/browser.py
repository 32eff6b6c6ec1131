"""Plays the demo in a real browser, for its test and for screenshots.

async with open_demo() as demo:
    await demo.go_to("new-game")
    await demo.send("/character example")
    await demo.command("/attack", diff=4)
    await demo.press("Undo")
    assert "Robin Hood" in await demo.newest_card()
    await demo.screenshot("attack.png", PHONE)
"""

import asyncio
import re
import shutil
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 900}
DEMO = (Path(sys.executable).with_name("rolepoint"), "demo", "--no-browser")
CLOSED_LISTS = re.compile("^(OPTIONS|MEMBERS)$")
INTERACTIONS = {"send_message", "run_command", "click", "select", "modal_submit"}
QUIET_CHROMIUM = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@asynccontextmanager
async def open_demo(command=DEMO, size=DESKTOP, patience=30):
    """`patience` is the seconds that any step in the page may take."""
    assert find_chromium(), "there is no chromium on PATH"
    async with _demo_url(command) as url, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        try:
            demo = Demo(await browser.new_page(viewport=size, permissions=["clipboard-write"]))
            demo.page.set_default_timeout(patience * 1000)
            await demo.page.goto(url)
            await demo.ready()
            yield demo
        finally:
            await browser.close()


@asynccontextmanager
async def _demo_url(command):
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        first_line = (await asyncio.wait_for(process.stdout.readline(), 120)).decode()
        url = re.search(r"http://127\.0\.0\.1:\S+", first_line)
        assert url, f"the demo printed no address: {first_line!r}"
        yield url[0]
    finally:
        if process.returncode is None:
            process.terminate()
        await process.communicate()
    assert process.returncode == 0, f"the demo exited with {process.returncode}"


class Demo:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator(".channel-message")
        self.box = page.locator("#channel-composer-input")

    async def ready(self):
        await self._until("status.ready")

    async def view_as(self, name):
        await self._switch(self.page.locator(".person", has_text=name))

    async def go_to(self, channel):
        await self._switch(self.page.locator(".channel-tab", has_text=f"# {channel}"))

    async def _switch(self, tab):
        await tab.click()
        await tab.and_(self.page.locator("[aria-current=true]")).wait_for()
        await self.ready()

    async def send(self, line):
        """Type a line key by key, and press Enter."""
        await self.box.click()
        await self.page.keyboard.type(line)
        await self.enter()

    async def paste(self, text):
        """Paste wherever the focus is."""
        await self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        await self.page.keyboard.press("ControlOrMeta+V")

    async def enter(self):
        async with self._acting():
            await self.page.keyboard.press("Enter")

    async def command(self, command, /, **options):
        """Pick a command and each of its options from the lists, and send it."""
        await self.type_command(command, **options)
        async with self._acting():
            await self.page.locator("#send-message").click()

    async def type_command(self, command, /, **options):
        """Fill in a command without sending it. A value is text, or the path of a file to upload."""
        await self.box.fill(command)
        name = re.compile(rf"^{re.escape(command)}$")
        await self.page.locator(".command-entry", has=self.page.get_by_text(name)).first.click()
        for option, value in options.items():
            await self._fill_option(option.removesuffix("_"), value)

    async def suggestions(self, command, option, typed):
        await self.type_command(command)
        await (await self._option_field(option)).fill(typed)
        labels = self.page.locator(".command-suggestion-label")
        await labels.first.wait_for()
        await self.ready()
        offered = await labels.all_inner_texts()
        await self.page.locator(".command-context-close").click()
        await self.box.fill("")
        return offered

    async def press(self, label):
        starts = re.compile(rf"^\W*{re.escape(label)}")
        async with self._acting():
            await self.page.locator(".message-components button:enabled", has_text=starts).last.click()

    async def choose(self, *labels, menu=0):
        """Choose in the newest message that has menus; `menu` counts them from the top."""
        message = self.messages.filter(has=self.page.locator(".select-trigger")).last
        await message.locator(".select-trigger").nth(menu).click()
        async with self._acting():
            for label in labels:
                await self.page.locator(".select-option:visible", has_text=label).first.click()
            apply = self.page.locator(".select-apply:visible")
            if await apply.count():
                await apply.click()

    async def submit(self, fields):
        """Fill in the open form, by the labels shown, and send it."""
        form = self.page.locator("#modal-root")
        for label, value in fields.items():
            await form.get_by_role("textbox", name=label).fill(str(value))
        async with self._acting():
            await form.get_by_role("button", name="Submit").click()

    async def newest_id(self):
        return int(await self.messages.last.get_attribute("data-message-id"))

    async def cards_after(self, message_id):
        return await self.messages.evaluate_all(
            "(all, id) => all.filter(each => BigInt(each.dataset.messageId) > BigInt(id)).map(each => each.innerText)",
            str(message_id),
        )

    async def newest_card(self):
        return await self.messages.last.inner_text()

    async def screenshot(self, path, size=DESKTOP, card_only=False):
        await self.page.set_viewport_size(size)
        await self.pose()
        await (self.messages.last if card_only else self.page).screenshot(path=path, animations="disabled")

    async def pose(self):
        """Show the newest message, ready for a picture."""
        # A message under the pointer is highlighted.
        await self.page.mouse.move(0, 0)
        await self.ready()
        await self.page.locator("#channel-timeline").evaluate("list => list.scrollTo(0, list.scrollHeight)")
        await self.ready()

    async def _option_field(self, option):
        field = self.page.locator(f"input[data-option='{option}']")
        if not await field.count():
            await self.page.locator(".command-ghost").click()
            await self._suggestion(option).click()
        return field

    async def _fill_option(self, option, value):
        field = await self._option_field(option)
        if await field.get_attribute("type") == "file":
            await field.set_input_files(value)
            return
        await field.fill(str(value))
        # Choices and people must be picked from the list; autocomplete takes any text.
        if await self.page.locator(".command-popup-heading:visible", has_text=CLOSED_LISTS).count():
            await self._suggestion(str(value)).click()

    def _suggestion(self, label):
        return self.page.locator(".command-suggestion-label:visible").get_by_text(label, exact=True).first

    @asynccontextmanager
    async def _acting(self):
        """Wait for the bot's answer to whatever the block clicks."""
        await self.ready()
        async with self.page.expect_response(_is_interaction) as answer:
            yield
        receipt = await (await answer.value).json()
        assert not receipt.get("rejected"), f"the preview refused the action: {receipt}"
        await self.ready()

    async def _until(self, condition):
        await self.page.wait_for_function(
            f"() => {{ const status = window.simcordPreview; return status && {condition} }}"
        )


def _is_interaction(response):
    """Autocomplete and paging go to the same address. Only an upload is not JSON."""
    request = response.request
    if not request.url.endswith("/api/action"):
        return False
    return "json" not in request.headers["content-type"] or request.post_data_json["kind"] in INTERACTIONS
