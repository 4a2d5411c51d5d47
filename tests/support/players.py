"""Players of a real server's API, and a look behind it at its store."""

import secrets
from contextlib import ExitStack, closing, contextmanager

import httpx

from demine.engine.layout import Layout
from demine.formats.share_code import encode
from demine.store.games import Store
from tests.support.boards import mine_cells, safe_cells
from tests.support.server import web_server

MINI = {"rows": 8, "cols": 8, "mines": 10}
EXPERT = {"rows": 16, "cols": 30, "mines": 99}


class Site:
    def __init__(self, server, store, clients):
        self.server, self.store, self._clients = server, store, clients

    def player(self, cookie=None):
        """With a new cookie, unless one is given."""
        return self._clients.enter_context(Player(self, cookie or secrets.token_urlsafe(24)))


@contextmanager
def open_site(address, *arguments, workers=1):
    """`address` is a SQLite file or a PostgreSQL URL."""
    url = address if isinstance(address, str) else f"sqlite:///{address}"
    with (
        web_server(*arguments, workers=workers, env={"DEMINE_DATABASE_URL": url}) as server,
        closing(Store(address)) as store,
        ExitStack() as clients,
    ):
        yield Site(server, store, clients)
        assert "Traceback" not in server.log.read_text()


class Player(httpx.Client):
    def __init__(self, site, cookie):
        super().__init__(
            base_url=f"{site.server.url}/api/v1",
            headers={"Cookie": f"demine={cookie}"},
            timeout=60,
            trust_env=False,
            # There is no TLS here, and loading the certificates is slow.
            verify=False,
        )
        self.site, self.cookie = site, cookie

    def start(self, kind="", **body):
        answer = self.post(f"/games{kind}", json=body if kind else MINI | body)
        return Match(self, answer.raise_for_status().json())

    def start_on(self, drawing, start=None, **body):
        return self.start("/shared", code=encode(Layout.parse(drawing), start), **body)

    def read(self, path, **query):
        return self.get(path, params=query).raise_for_status().json()


class Match:
    """One game. `match["status"]` is a field of the server's last answer."""

    def __init__(self, player, state):
        self.player, self.state, self.path = player, state, f"/games/{state['id']}"

    def __getitem__(self, field):
        return self.state[field]

    def send(self, first, *moves):
        """The bare answer. A move reads `open 1,2` or `undo`."""
        body = {"first": first, "moves": list(map(_move, moves))}
        return self.player.post(f"{self.path}/moves", json=body)

    def play(self, *moves):
        """Sends again what an answer does not cover, as a client must."""
        start = self["next_move"]
        while rest := moves[self["next_move"] - start :]:
            self.state = self.send(self["next_move"], *rest[:200]).raise_for_status().json()
        return self

    def ask(self, aid, **body):
        return self.player.post(f"{self.path}/{aid}", json=body).raise_for_status().json()

    def reload(self):
        self.state = self.player.read(self.path)
        return self

    @property
    def saved(self):
        return self.player.site.store.load(self["id"])

    @property
    def layout(self):
        return Layout.parse(self.saved.setup["layout"])

    def win(self):
        if self["points"] == 0:
            self.play("open 4,4")
        return self.play(*each("open", safe_cells(self.layout)))

    def lose(self):
        return self.play(each("open", mine_cells(self.layout))[0])


def each(action, cells):
    return [f"{action} {row + 1},{col + 1}" for row, col in cells]


def _move(text):
    action, _, cell = text.partition(" ")
    return {"action": action, "cell": list(map(int, cell.split(","))) if cell else None}
