"""The tests in this folder run real clients through unixODBC.

ODBC_CONNECTION names the driver and a server on 127.0.0.1, which may be Skep or Hive.
"""
import contextlib
import os
import re
import threading
import unittest

import pyodbc

pyodbc.pooling = False

CONNECTION = os.environ["ODBC_CONNECTION"]
PORT = int(re.search(r"Port=(\d+)", CONNECTION)[1])


def connect(keys="", **options):
    """A connection that a `with` statement closes. The first of equal keys wins."""
    return contextlib.closing(pyodbc.connect(f"{keys};{CONNECTION}".lstrip(";"), **options))


@contextlib.contextmanager
def cancelling(cursor):
    """Keeps cancelling from another thread, since a cancel that comes too early has no effect."""
    ended = threading.Event()

    def cancel():
        while not ended.wait(0.3):
            cursor.cancel()

    canceller = threading.Thread(target=cancel)
    canceller.start()
    try:
        yield
    finally:
        ended.set()
        canceller.join()


class OdbcCase(unittest.TestCase):
    """Has a connection with pyodbc's default settings."""

    def setUp(self):
        self.connection = self.enterContext(connect())
        self.cursor = self.connection.cursor()

    def create(self, table, definition):
        self.cursor.execute(f"CREATE TABLE {table} {definition}")
        self.addCleanup(self.cursor.execute, f"DROP TABLE {table}")

    @contextlib.contextmanager
    def failing(self, state, message=""):
        with self.assertRaises(pyodbc.Error) as raised:
            yield
        self.assertEqual(raised.exception.args[0], state, raised.exception)
        self.assertIn(message, raised.exception.args[1])
