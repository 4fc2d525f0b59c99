import contextlib
import itertools
import random
import threading

import pyodbc

from fixture import PORT, OdbcCase, cancelling, connect
from relay import framed, relay, rewriting

QUERY = "SELECT 1, 2.5BD, 'é', DATE '2024-02-29'"
DAMAGED_CALLS = (b"OpenSession", b"ExecuteStatement", b"GetOperationStatus", b"GetResultSetMetadata", b"FetchResults")


@contextlib.contextmanager
def cursor_through(rewrite, keys=""):
    with relay(PORT, rewriting(rewrite)) as port, connect(f"Port={port};{keys}", autocommit=True) as connection:
        yield connection.cursor()


def only_for(call, rewrite):
    return lambda reply, client: rewrite(reply, client) if call in reply[:40] else client.sendall(framed(reply))


def query_with_damage(call, damage):
    """Runs the query. The connection ends after the reply to the call, which is damaged."""

    def deliver(reply, client):
        client.sendall(damage(reply))
        raise ConnectionAbortedError

    with cursor_through(only_for(call, deliver)) as cursor:
        cursor.execute(QUERY).fetchall()


class BadReplies(OdbcCase):
    def setUp(self):
        self.chance = random.Random(19)

    def test_a_cut_reply_is_an_error(self):
        def cut(data):
            return data[: self.chance.randrange(len(data))]

        for call, damage in itertools.product(DAMAGED_CALLS, (lambda r: cut(framed(r)), lambda r: framed(cut(r)))):
            with self.subTest(call), self.failing("08001" if call == b"OpenSession" else "08S01"):
                query_with_damage(call, damage)

    def test_a_changed_byte_crashes_nothing(self):
        def change(reply):
            data = bytearray(framed(reply))
            data[self.chance.randrange(len(data))] ^= 1 << self.chance.randrange(8)
            return data

        states = set()
        for call in DAMAGED_CALLS * 10:
            try:
                query_with_damage(call, change)
            except pyodbc.Error as error:
                states.add(error.args[0])
        self.assertLessEqual({"08001", "08S01"}, states)

    def test_a_reply_may_come_in_several_frames(self):
        def split(reply, client):
            client.sendall(b"".join(framed(reply[at : at + 7]) for at in range(0, len(reply), 7)))

        with cursor_through(split) as cursor:
            self.assertEqual(cursor.execute(QUERY).fetchone()[2], "é")

    def test_a_short_reply_on_an_open_connection_is_an_error(self):
        shorten = only_for(b"FetchResults", lambda reply, client: client.sendall(framed(reply[:-9])))
        with cursor_through(shorten) as cursor, self.failing("08S01", "ends too soon"):
            cursor.execute(QUERY).fetchall()

    def test_a_fetch_that_hangs_is_cancelled(self):
        released = threading.Event()

        def hold(reply, client):
            released.wait()
            client.sendall(framed(reply))

        with cursor_through(only_for(b"FetchResults", hold)) as cursor:
            cursor.execute(QUERY)
            with self.failing("HY008"), cancelling(cursor):
                cursor.fetchall()
            released.set()

    def test_a_silent_server_times_out(self):
        with cursor_through(only_for(b"FetchResults", lambda *_: None), "SocketTimeout=5") as cursor:
            with self.failing("HYT01"):
                cursor.execute(QUERY).fetchall()
        with self.failing("HYT00"), cursor_through(lambda *_: None, "LoginTimeout=1"):
            pass
