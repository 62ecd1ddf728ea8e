"""Headless Chromium, driven by the DevTools protocol over a pair of pipes."""

import json
import os
import select
import shutil
import subprocess

from harness import wait_until

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --disable-dev-shm-usage --remote-debugging-pipe""".split()
KEY_CODES = {"Tab": 9, "Enter": 13, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}


def find_chromium():
    """A snap will not do: it has a /tmp of its own, so it cannot see the tests' pages."""
    path = shutil.which("chromium")
    return None if not path or path.startswith("/snap/") else path


class Browser:
    """One tab. `complaints` gathers its exceptions and policy violations, `requests` its URLs."""

    def __init__(self, profile):
        flags = [*FLAGS, f"--user-data-dir={profile}"] + ["--no-sandbox"] * (os.geteuid() == 0)
        # Chromium reads commands from descriptor 3 and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", find_chromium(), *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.unread, self.last_id, self.session = b"", 0, {}
        self.complaints, self.requests = [], []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in "Log", "Network", "Runtime":
            self.call(f"{domain}.enable")

    def close(self):
        self.process.stdin.close()
        self.process.wait(60)
        self.process.stdout.close()

    def _receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], 120)[0], "Chromium is silent"
            more = os.read(self.process.stdout.fileno(), 1 << 20)
            assert more, "Chromium has gone"
            self.unread += more
        message, _, self.unread = self.unread.partition(b"\0")
        return json.loads(message)

    def _notice(self, method, params):
        if method == "Network.requestWillBeSent":
            self.requests.append(params["request"]["url"])
        elif method == "Runtime.exceptionThrown":
            self.complaints.append(params)
        elif method == "Log.entryAdded" and params["entry"]["level"] == "error":
            self.complaints.append(params["entry"]["text"])

    def call(self, method, **params):
        self.last_id += 1
        request = {"id": self.last_id, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self._receive()).get("id") != self.last_id:
            self._notice(message.get("method"), message.get("params"))
        assert "error" not in message, message
        return message["result"]

    def evaluate(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def _navigate(self, url):
        self.call("Page.navigate", url=url)
        loaded = f"location.href == {json.dumps(url)} && document.readyState == 'complete'"
        wait_until(lambda: self.evaluate(loaded), 120)

    def open(self, path, scripts=True, width=1100):
        self._navigate("about:blank")
        self.complaints, self.requests = [], []
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=900,
                  deviceScaleFactor=1, mobile=False)
        self.emulate()
        self._navigate(path.as_uri())

    def emulate(self, media="screen", scheme="light"):
        features = [{"name": "prefers-color-scheme", "value": scheme},
                    {"name": "prefers-reduced-motion", "value": "reduce"}]
        self.call("Emulation.setEmulatedMedia", media=media, features=features)

    def each(self, selector, expression):
        """The expression's value for each visible `node` that matches."""
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})]"
                             f".filter(node => node.checkVisibility()).map(node => {expression})")

    def texts(self, selector):
        return self.each(selector, "node.textContent.trim()")

    def click(self, selector, text=None):
        """With the mouse, on the first visible match that has this text."""
        index = 0 if text is None else self.texts(selector).index(text)
        box = self.evaluate(f"""{{
            const node = [...document.querySelectorAll({json.dumps(selector)})]
                .filter(node => node.checkVisibility())[{index}];
            node.scrollIntoView({{block: 'center'}});
            node.getClientRects()[0].toJSON() }}""")
        for event in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=event, button="left", clickCount=1,
                      x=box["x"] + box["width"] / 2, y=box["y"] + box["height"] / 2)

    def press(self, *keys):
        for key in keys:
            named = {"key": key, "windowsVirtualKeyCode": KEY_CODES[key]}
            self.call("Input.dispatchKeyEvent", type="keyDown", text="\r" * (key == "Enter"),
                      **named)
            self.call("Input.dispatchKeyEvent", type="keyUp", **named)
