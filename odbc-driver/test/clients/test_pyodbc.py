import datetime
import decimal
import pathlib
import threading

import pyodbc

from fixture import CONNECTION, OdbcCase, cancelling, connect

HOSTILE = ("'\\' ${system:user.name} \0 -- ? é😀", "\\", "\\u0041", "a';--\n\"", "$${hiveconf:x}", "\\%\\_", " ")
COLUMNS = (
    "(a BOOLEAN, b TINYINT, c SMALLINT, d INT, e BIGINT, f FLOAT, g DOUBLE, h DECIMAL(38,10), i STRING,"
    " j VARCHAR(2), k CHAR(2), l BINARY, m DATE, n TIMESTAMP)"
)
VALUES = (
    *(True, -128, 32767, -(2**31), -(2**63), 1.5, -1e-300, decimal.Decimal("-1234567890123456789012345678.0123456789")),
    *(HOSTILE[0], "😀😀", "é€", b"\0\xff'", datetime.date(2024, 2, 29), datetime.datetime(2024, 2, 29, 1, 2, 3, 456789)),
)
OTHER_VALUES = (
    *(False, 1, 1, 1, 1, 0.25, 1e300, decimal.Decimal("0.5"), "", "a", "ab", b""),
    *(datetime.date(1900, 1, 1), datetime.datetime(1969, 12, 31, 23, 59, 59)),
)
NULLS = (None,) * len(VALUES)
SLOW = "SELECT count(*) FROM (SELECT TRANSFORM(1) USING 'sleep 120' AS x) slow"


def open_sockets():
    return {path.resolve().name for path in pathlib.Path("/proc/self/fd").iterdir() if path.is_socket()}


class Values(OdbcCase):
    def assert_echoed(self, values):
        row = self.cursor.execute("SELECT " + ",".join("?" * len(values)) + " -- ?", values).fetchone()
        for given, returned in zip(values, row, strict=True):
            self.assertTrue(given == returned and type(given) is type(returned), f"{given!r:.99} {returned!r:.99}")

    def test_parameters_stay_values(self):
        self.assert_echoed(VALUES + OTHER_VALUES + HOSTILE + (None, float("inf"), "".join(map(chr, range(256)))))
        self.assertEqual(self.cursor.execute("SELECT 1-? LIMIT ?", -1, 1).fetchval(), 2)

    def test_values_of_a_megabyte(self):
        self.assert_echoed(("é😀" * 200_000, bytes(range(256)) * 4096))

    def test_every_type_is_stored(self):
        self.create("odbc_types", COLUMNS + " STORED AS ORC")
        insert = f"INSERT INTO odbc_types VALUES ({','.join('?' * len(VALUES))})"
        rows = [VALUES, NULLS, OTHER_VALUES]
        self.cursor.executemany(insert, rows)
        self.cursor.fast_executemany = True
        with decimal.localcontext(prec=38):  # Here pyodbc computes with the decimals.
            self.cursor.executemany(insert, rows)
        self.assertCountEqual(map(tuple, self.cursor.execute("SELECT * FROM odbc_types")), rows * 2)
        self.assertEqual(self.cursor.description[0][0], "a")
        self.assertEqual(len(self.cursor.execute("SELECT a FROM odbc_types WHERE i = ?", VALUES[8]).fetchall()), 2)

    def test_other_types_are_text(self):
        row = self.cursor.execute("SELECT array(1), map('é', 2), INTERVAL '1-2' YEAR TO MONTH AS `é😀`").fetchone()
        self.assertEqual(tuple(row), ("[1]", '{"é":2}', "1-2"))
        self.assertEqual(self.cursor.description[2][0], "é😀")

    def test_many_rows(self):
        self.cursor.execute("SELECT posexplode(split(space(99999), ' '))")
        self.assertTrue([row[0] for row in self.cursor] == list(range(100_000)))


class Catalogue(OdbcCase):
    def test_tables_columns_and_keys(self):
        self.create("odbc_parent", "(id INT, price DECIMAL(9,2) COMMENT 'net', name VARCHAR(5), PRIMARY KEY (id) DISABLE)")
        self.create("odbc_child", "(up INT, FOREIGN KEY (up) REFERENCES odbc_parent (id) DISABLE) PARTITIONED BY (p DATE)")
        tables = self.cursor.tables("odbc\\_%", tableType="'TABLE'").fetchall()
        self.assertEqual([row[1:4] for row in tables], [("default", name, "TABLE") for name in ("odbc_child", "odbc_parent")])
        self.assertEqual(self.cursor.tables("odbc\\_%", tableType="VIEW").fetchall(), [])
        columns = self.cursor.columns("odbc_parent").fetchall()
        self.assertEqual(len(columns[0]), 18)
        self.assertEqual(
            [(row.column_name, row.data_type, row.column_size, row.decimal_digits, row.ordinal_position) for row in columns],
            [("id", pyodbc.SQL_INTEGER, 10, 0, 1), ("price", pyodbc.SQL_DECIMAL, 9, 2, 2), ("name", pyodbc.SQL_WVARCHAR, 5, None, 3)],
        )
        self.assertEqual(columns[1].remarks, "net")
        self.assertEqual(self.cursor.columns("odbc_child", column="p").fetchone().data_type, pyodbc.SQL_TYPE_DATE)
        self.assertEqual(self.cursor.primaryKeys("odbc_parent").fetchone()[2:5], ("odbc_parent", "id", 1))
        for side in ({"table": "odbc_parent"}, {"foreignTable": "odbc_child"}):
            self.assertEqual(self.cursor.foreignKeys(**side).fetchone()[6:9], ("odbc_child", "up", 1))

    def test_schemas_and_table_types(self):
        self.assertIn("default", [row[1] for row in self.cursor.tables("", "", "%")])
        self.assertEqual([row[3] for row in self.cursor.tables("", "", "", "%")].count("TABLE"), 1)

    def test_types(self):
        types = self.cursor.getTypeInfo(pyodbc.SQL_BIGINT).fetchall()
        self.assertEqual([(len(row), row.type_name) for row in types], [(19, "BIGINT")])


class Sessions(OdbcCase):
    def test_errors_have_their_states(self):
        self.create("odbc_twice", "(a INT)")
        for state, sql in (
            ("42S02", "SELECT * FROM missing"),
            ("42S22", "SELECT missing FROM odbc_twice"),
            ("42S01", "CREATE TABLE odbc_twice (a INT)"),
            ("42000", "SELEC"),
            ("HY000", "SELECT assert_true(rand() < 0)"),
        ):
            with self.subTest(sql), self.failing(state):
                self.cursor.execute(sql).fetchall()

    def test_a_wrong_key_is_named(self):
        for wrong, cause in (
            ("SSL=1", "SSL"),
            ("ThriftTransport=0", "ThriftTransport"),
            ("ThriftTransport=2", "ThriftTransport"),
            ("Schema=missing", "missing"),
        ):
            with self.subTest(wrong), self.failing("08001", cause):
                connect(wrong)

    def test_settings_reach_the_session(self):
        with connect("SSP_hive.exec.reducers.max=7") as connection:
            self.assertEqual(connection.execute("SELECT ${hiveconf:hive.exec.reducers.max}").fetchval(), 7)

    def test_only_the_rollback_of_a_write_fails(self):
        self.cursor.execute("SELECT 1")
        self.connection.rollback()
        with self.connection:
            self.create("odbc_kept", "(a INT)")
        self.connection.rollback()
        self.cursor.execute("DROP TABLE IF EXISTS missing")
        with self.failing("HYC00", "Nothing was rolled back"):
            self.connection.rollback()

    def test_a_connection_that_is_dropped_after_a_write_is_closed(self):
        before = open_sockets()
        pyodbc.connect(CONNECTION).execute("DROP TABLE IF EXISTS missing")
        self.assertLessEqual(open_sockets(), before)

    def test_cancel(self):
        with self.failing("HY008"), cancelling(self.cursor):
            self.cursor.execute(SLOW)
        self.assertEqual(self.cursor.execute("SELECT 1").fetchval(), 1)

    def test_timeout(self):
        self.connection.timeout = 1
        with self.failing("HYT00"):
            self.connection.execute(SLOW)
        self.connection.timeout = 0
        self.assertEqual(self.connection.execute("SELECT 1").fetchval(), 1)

    def test_a_running_statement_lets_another_use_the_connection(self):
        def run_slowly():
            with self.failing("HY008"):
                self.cursor.execute(SLOW)

        slow = threading.Thread(target=run_slowly)
        slow.start()
        for number in range(2):
            self.assertEqual(self.connection.execute("SELECT ?", number).fetchval(), number)
        self.assertTrue(slow.is_alive())
        with cancelling(self.cursor):
            slow.join()
