"""The mock chat page, served over HTTPS on loopback, and a browser with the real extension in which to open it."""

import json
import ssl
import subprocess
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from tests.bridge.chromium import MOCK_HOST

SITE = f"https://{MOCK_HOST}"


class _Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        name, kind = ("mock_chat.js", "javascript") if self.path.endswith(".js") else ("mock_chat.html", "html")
        self.send_response(200)
        self.send_header("Content-Type", f"text/{kind}; charset=utf-8")
        self.end_headers()
        self.wfile.write(Path(__file__).with_name(name).read_bytes())

    def log_message(self, *_):
        pass


class _Site(ThreadingHTTPServer):
    def handle_error(self, *_):
        """A browser opens spare connections, and drops them."""


@contextmanager
def serving(scratch):
    """Gives the port."""
    key, certificate = scratch / "key.pem", scratch / "certificate.pem"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", f"/CN={MOCK_HOST}"]
    subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with _Site(("127.0.0.1", 0), _Pages) as site:
        site.socket = context.wrap_socket(site.socket, server_side=True, do_handshake_on_connect=False)
        Thread(target=site.serve_forever, args=(0.05,), daemon=True).start()
        yield site.server_address[1]
        site.shutdown()


class GameTab:
    """A tab with the mock in it. `tab.table("roll", "Ash", "1d20+5", [12])` calls that function of mock_chat.js."""

    def __init__(self, browser, path="/editor/"):
        self.browser = browser
        self.page = browser.open(SITE + path)
        self._loaded()

    def _loaded(self):
        self.page.until("!window.isOld && document.readyState === 'complete' && Boolean(table)")

    def table(self, function, *arguments):
        return self.page.run(f"table.{function}(...{json.dumps(arguments)})")

    @property
    def typed(self):
        return self.page.run("table.typed.map((sent) => sent.text)")

    def reload(self):
        self.page.run("window.isOld = true")
        self.page.call("Page.reload")
        self._loaded()

    def go_to(self, path):
        self.page.run("window.isOld = true")
        self.page.call("Page.navigate", url=SITE + path)
        self._loaded()

    def launch_another_game(self):
        """From then on, that is the game that any tab loads."""
        self.page.run("localStorage.setItem('game', 'second')")

    @contextmanager
    def popup(self):
        """What opens when the GM clicks the extension's button."""
        self.page.call("Page.bringToFront")
        self.browser.find("/worker.js").until("chrome.action.openPopup().then(() => true)")
        popup = self.browser.find("/popup.html")
        popup.until("document.getElementById('headline').textContent")
        yield popup
        popup.close()

    def click(self, button):
        with self.popup() as popup:
            popup.until(f"!document.getElementById('{button}').hidden")
            popup.run(f"document.getElementById('{button}').click()")
            popup.until(f"document.getElementById('{button}').hidden")

    def choose(self):
        self.click("use")

    def popup_says(self, headline):
        with self.popup() as popup:
            popup.until(f"document.getElementById('headline').textContent === {json.dumps(headline)}")
