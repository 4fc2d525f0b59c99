"""isql and R, by a data source's name."""
import os
import subprocess
import tempfile

from fixture import CONNECTION, OdbcCase

R_SCRIPT = """
library(RODBC)
channel <- odbcDriverConnect('DSN=Test;TextSizeInBytes=1', colQuote = '`', tabQuote = '`')
rows <- sqlFetch(channel, 'odbc_tools')
sqlSave(channel, rows, 'odbc_tools', append = TRUE, rownames = FALSE)
rows <- sqlQuery(channel, 'SELECT * FROM odbc_tools')[2, ]
cat(rows$id, rows$price, format(rows$day), rows$name, sqlColumns(channel, 'odbc_tools')$COLUMN_NAME)
"""


class Tools(OdbcCase):
    def output(self, command, text=""):
        with tempfile.NamedTemporaryFile("w") as ini:
            print("[Test]", *CONNECTION.split(";"), sep="\n", file=ini, flush=True)
            environment = {**os.environ, "ODBCINI": ini.name, "LC_ALL": "C.UTF-8"}
            return subprocess.check_output(command, input=text, env=environment, encoding="utf-8")

    def test_isql_shows_all_of_a_varchar(self):
        self.assertIn("😀€é", self.output(["isql", "-b", "Test"], "SELECT CAST('😀€é' AS VARCHAR(3)) AS a;\n"))

    def test_iusql(self):
        self.assertIn("42", self.output(["iusql", "-b", "Test"], "SELECT 6 * 7;\n"))

    def test_r_reads_and_writes_a_table(self):
        self.create(
            "odbc_tools", "AS SELECT 7 AS id, 2.5BD AS price, DATE '2024-02-29' AS `day`, CAST('😀€é' AS VARCHAR(3)) AS name"
        )
        self.assertEqual(self.output(["Rscript", "-e", R_SCRIPT]), "7 2.5 2024-02-29 😀€é id price day name")
