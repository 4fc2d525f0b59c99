"""pyodbc, isql and R, through unixODBC. ODBC_CONNECTION names the driver and a server."""
import datetime, decimal, os, random, re, socket, subprocess, tempfile, threading, unittest

import pyodbc

pyodbc.pooling = False
CONNECTION = os.environ["ODBC_CONNECTION"]
TEXT = "'\\' ${system:user.name} \0 -- ? é😀"
VALUES = (True, -128, -2**63, 1.5, -1e-300, decimal.Decimal("-12.34"), TEXT, b"\0\xff",
          datetime.date(2024, 2, 29), datetime.datetime(2024, 2, 29, 1, 2, 3, 456789))


class Clients(unittest.TestCase):
  def setUp(self):
    self.connection = pyodbc.connect(CONNECTION)
    self.addCleanup(self.connection.close)
    self.cursor = self.connection.cursor()

  def fails(self, state, call, *arguments):
    with self.assertRaises(pyodbc.Error) as raised:
      call(*arguments)
    self.assertEqual(raised.exception.args[0], state, raised.exception)

  def test_parameters_stay_values(self):
    values = VALUES + (b"", "", None, float("inf"), "é😀" * 200_000, bytes(range(256)) * 4096)
    row = self.cursor.execute("SELECT " + ",".join("?" * len(values)) + " -- ?", values).fetchone()
    self.assertTrue(tuple(row) == values, str(row)[:500])
    self.assertEqual(self.cursor.execute("SELECT 1-?", -1).fetchval(), 2)

  def test_table_and_catalogue(self):
    self.cursor.execute("CREATE TABLE odbc_types (a BOOLEAN, b TINYINT, c BIGINT, d FLOAT, e DOUBLE, f DECIMAL(9,2),"
                        " g STRING, h BINARY, i DATE, j TIMESTAMP, PRIMARY KEY (c) DISABLE) STORED AS ORC")
    self.addCleanup(self.cursor.execute, "DROP TABLE odbc_types")
    self.fails("HYC00", self.connection.rollback)
    self.fails("42S01", self.cursor.execute, "CREATE TABLE odbc_types (a INT)")
    self.cursor.fast_executemany = True
    self.cursor.executemany("INSERT INTO odbc_types VALUES (?,?,?,?,?,?,?,?,?,?)", [VALUES, (None,) * 10])
    self.connection.commit()
    self.assertCountEqual(map(tuple, self.cursor.execute("SELECT * FROM odbc_types")), [VALUES, (None,) * 10])
    self.assertEqual([row[2] for row in self.cursor.tables("odbc\\_t%", tableType="'TABLE'")], ["odbc_types"])
    column = self.cursor.columns("odbc_types", column="f").fetchone()
    self.assertEqual((len(column), column.data_type, column.column_size), (18, pyodbc.SQL_DECIMAL, 9))
    self.assertEqual(self.cursor.primaryKeys("odbc_types").fetchone().column_name, "c")

  def test_many_rows(self):
    self.cursor.execute("SELECT posexplode(split(space(99999), ' '))")
    self.assertEqual([row[0] for row in self.cursor], list(range(100_000)))

  def test_errors(self):
    self.fails("42S02", self.cursor.execute, "SELECT * FROM missing")
    self.fails("42S22", self.cursor.execute, "SELECT missing FROM (SELECT 1 AS a) t")
    self.fails("42000", self.cursor.execute, "SELEC")
    for wrong in ("SSL=1;", "ThriftTransport=0;", "ThriftTransport=2;"):
      self.fails("08001", pyodbc.connect, wrong + CONNECTION)

  def test_cancel_and_timeout(self):
    slow = "SELECT count(*) FROM (SELECT TRANSFORM(1) USING 'sleep 120' AS x) slow"
    ended = threading.Event()

    def cancel():
      while not ended.wait(0.3):
        self.cursor.cancel()

    canceller = threading.Thread(target=cancel, daemon=True)
    canceller.start()
    self.fails("HY008", self.cursor.execute, slow)
    ended.set()
    canceller.join()
    self.connection.timeout = 1
    self.fails("HYT00", self.connection.execute, slow)

  def test_damaged_replies(self):
    port = int(re.search(r"Port=(\d+)", CONNECTION)[1])
    chance = random.Random(19)

    def relay(listener, cut):
      """Passes the login and four calls, and damages the last reply, which holds the rows."""
      with listener.accept()[0] as client, socket.create_connection(("127.0.0.1", port)) as server:
        reply = b""
        while b"FetchResults" not in reply:
          client.sendall(reply)
          server.sendall(client.recv(65536))
          reply = bytearray(server.recv(65536))
        at = chance.randrange(len(reply))
        reply[at] ^= 0xFF
        client.sendall(reply[:at] if cut else reply)

    for attempt in range(20):
      with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=relay, args=(listener, attempt % 2), daemon=True).start()
        connection = pyodbc.connect(f"Port={listener.getsockname()[1]};" + CONNECTION, autocommit=True)
        try:
          connection.execute("SET hive.execution.engine").fetchall()
          self.assertFalse(attempt % 2, "A cut reply must fail")
        except pyodbc.Error as error:
          self.assertIn(error.args[0], ("08S01", "HY000"))
        connection.close()

  def test_isql_and_r_by_dsn(self):
    with tempfile.NamedTemporaryFile("w") as ini:
      print("[Skep]", *CONNECTION.split(";"), sep="\n", file=ini, flush=True)
      script = "cat(RODBC::sqlQuery(RODBC::odbcConnect('Skep'), 'SELECT 6 * 7')[[1]])"
      for command in (["isql", "-b", "Skep"], ["iusql", "-b", "Skep"], ["Rscript", "-e", script]):
        output = subprocess.check_output(command, input=b"SELECT 6 * 7;\n", env={**os.environ, "ODBCINI": ini.name})
        self.assertIn(b"42", output)


if __name__ == "__main__":
  unittest.main()
