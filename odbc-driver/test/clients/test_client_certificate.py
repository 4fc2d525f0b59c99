"""Neither server asks for a client's certificate, so a relay in front of it does, as a gateway would."""
import ssl
import subprocess
import tempfile

from fixture import PORT, OdbcCase, connect
from relay import behind_tls, relay


class ClientCertificate(OdbcCase):
    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.certificate, self.key = f"{folder}/certificate.pem", f"{folder}/key.pem"
        subprocess.run(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -passout pass:secret -subj /CN=gateway"
            f" -addext subjectAltName=IP:127.0.0.1 -out {self.certificate} -keyout {self.key}".split(),
            check=True,
            capture_output=True,
        )
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=self.certificate)
        context.load_cert_chain(self.certificate, self.key, "secret")
        context.verify_mode = ssl.CERT_REQUIRED
        port = self.enterContext(relay(PORT, behind_tls(context)))
        self.tls = f"Port={port};SSL=1;TrustedCerts={self.certificate}"
        self.identity = f"{self.tls};ClientCert={self.certificate};ClientPrivateKey={self.key}"

    def test_the_certificate_is_presented(self):
        with connect(self.identity + ";ClientPrivateKeyPassword=secret") as connection:
            self.assertEqual(connection.execute("SELECT 1").fetchval(), 1)

    def test_a_missing_certificate_or_password_is_refused(self):
        for keys in (self.tls, self.identity):
            with self.failing("08001"):
                connect(keys)

    def test_the_servers_name_is_checked(self):
        keys = f"Host=localhost;{self.identity};ClientPrivateKeyPassword=secret"
        with self.failing("08001", "certificate"):
            connect(keys)
        with connect(keys + ";AllowHostNameCNMismatch=1") as connection:
            self.assertEqual(connection.execute("SELECT 1").fetchval(), 1)
