"""Drives a stock Firefox through its own protocol, Marionette. Playwright needs a patched build."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

from tests.servers import PATIENCE, eventually

FIREFOX = os.environ.get("LUDOCORE_FIREFOX") or shutil.which("firefox-esr")
HOME_NETWORK = "table.test"
"""Firefox takes this name for 127.0.0.1, but gives its pages no more than plain HTTP gets."""

_PREFERENCES = {
    "marionette.port": 0,
    "network.dns.localDomains": HOME_NETWORK,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.security.https_first": False,
}


@contextmanager
def firefox(profile):
    """Starts Firefox with a new profile in this folder, and yields a `Marionette`."""
    lines = (f'user_pref("{name}", {json.dumps(it)});\n' for name, it in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    port = profile / "MarionetteActivePort"
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
    environment = os.environ | {"HOME": str(profile)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            address = "127.0.0.1", int(eventually(lambda: port.exists() and port.read_text()))
            with socket.create_connection(address, PATIENCE) as link, link.makefile("rwb") as file:
                yield Marionette(file)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


class Marionette:
    def __init__(self, file):
        self._file = file
        self._receive()
        self.send("NewSession", capabilities={})
        self.send("SetWindowRect", width=1366, height=900)

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._file.write(b"%d:%s" % (len(message), message))
        self._file.flush()
        _, _, error, result = self._receive()
        assert error is None, error
        return result

    def _receive(self):
        length = b""
        while (byte := self._file.read(1)) not in (b":", b""):
            length += byte
        return json.loads(self._file.read(int(length)))

    def evaluate(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self.send("ExecuteScript", script=script, args=arguments)["value"]

    def text(self, selector):
        """Waits until an element exists and has some text, and returns the text."""
        read = "(selector) => document.querySelector(selector)?.textContent"
        return eventually(lambda: self.evaluate(read, selector))

    def click(self, selector):
        """Clicks with the mouse, once the element is on top and the page accepts a press."""
        x, y = eventually(lambda: self.evaluate(_PLACE, selector))
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])


_PLACE = """(selector) => {
  const element = document.querySelector(selector);
  const busy = document.querySelector("html.shielded, [data-cooldown], .table[aria-busy]");
  if (!element || busy) return null;
  element.scrollIntoView({block: "center"});
  const {x, y, width, height} = element.getBoundingClientRect();
  const place = [x + width / 2, y + height / 2].map(Math.round);
  return element.contains(document.elementFromPoint(...place)) && place;
}"""
