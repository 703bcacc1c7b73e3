"""A plain file server for the offline app, under a sub-path, with no special header."""

import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PATH = "/games/drache"


class AppHost:
    def __init__(self, folder, port=0):
        self.folder = folder
        self.asked = []  # the path of each request, inside the app
        self.cut = ()  # files with one of these in their name stop half-way
        host = self

        class Files(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                self.directory = str(host.folder)
                inside = path.removeprefix(PATH) if path.startswith(f"{PATH}/") else "/outside"
                host.asked.append(inside)
                return super().translate_path(inside)

            def copyfile(self, source, output):
                content = source.read()
                is_cut = any(name in self.path for name in host.cut)
                with suppress(ConnectionError):  # the browser has been closed
                    output.write(content[: len(content) // 2] if is_cut else content)

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

        self._server = Server(("127.0.0.1", port), Files)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{PATH}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
