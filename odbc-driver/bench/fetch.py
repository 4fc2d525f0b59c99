"""The Python clients of `skep-bench drivers`, which read row by row.

Usage: fetch.py pyhive|DRIVER HOST PORT USER STATEMENT...

It runs the statements, and prints what fetch.cpp prints. The hash would cost more than the fetch, so it is
computed off the clock.
"""
import functools
import gc
import struct
import sys
import time


def connect(client, host, port, user):
    if client == "pyhive":
        from pyhive import hive

        return hive.connect(host, int(port), username=user)
    import pyodbc

    return pyodbc.connect(Driver=client, Host=host, Port=port, UID=user)


def signed(value, bits):
    return (value + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


@functools.cache
def hash_of_text(text):
    return signed(functools.reduce(lambda code, character: 31 * code + ord(character), text, 0), 32)


def hash_of_row(identity, category, amount, name, paid):
    """Mixes what Java's hashCode gives for each value."""
    high, low = struct.unpack(">ii", struct.pack(">d", amount))
    result = 0
    for code in (identity, category, high ^ low, hash_of_text(name), 1231 if paid else 1237):
        result = (result * result + 31 * result + code) % 2**64
    return result


def main(client, host, port, user, *statements):
    cursor = connect(client, host, port, user).cursor()
    for statement in statements[:-1]:
        cursor.execute(statement)
    # The rows are kept only for the hash, so the collector's passes over them must not be timed.
    gc.disable()
    start = time.perf_counter_ns()
    cursor.execute(statements[-1])
    rows = list(iter(cursor.fetchone, None))
    elapsed = time.perf_counter_ns() - start
    print(elapsed, len(rows), signed(sum(hash_of_row(*row) for row in rows), 64))


if __name__ == "__main__":
    main(*sys.argv[1:])
