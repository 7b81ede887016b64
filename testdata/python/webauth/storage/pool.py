import queue
import sqlite3
from contextlib import contextmanager

from webauth import settings


class ConnectionPool:
    """Lends out a fixed number of database connections."""

    def __init__(self, size=4):
        self.idle = queue.Queue()
        for _ in range(size):
            self.idle.put(sqlite3.connect(settings.DATABASE))

    @contextmanager
    def borrow(self):
        connection = self.idle.get(timeout=5)
        yield connection
        self.idle.put(connection)
