"""Stands between the driver and the test's server, to change what the server says."""
import contextlib
import select
import socket
import socketserver
import struct
import threading

SASL_COMPLETE = 5


def framed(payload):
    return struct.pack(">I", len(payload)) + payload


def read_frame(stream):
    header = stream.read(4)
    if len(header) < 4:
        raise ConnectionError("The peer has hung up")
    return stream.read(struct.unpack(">I", header)[0])


def pass_login(source, sink):
    """Passes SASL messages up to the one that completes the login."""
    status = None
    while status != bytes([SASL_COMPLETE]):
        status = source.read(1)
        sink.sendall(status + framed(read_frame(source)))


def rewriting(rewrite):
    """Calls rewrite(reply, client) to deliver each reply of the SASL transport."""

    def serve(client, server):
        with client.makefile("rb") as requests, server.makefile("rb") as replies:
            pass_login(requests, server)
            pass_login(replies, client)
            while True:
                server.sendall(framed(read_frame(requests)))
                rewrite(read_frame(replies), client)

    return serve


def behind_tls(context):
    """Ends TLS, and passes the bytes of any transport."""

    def serve(plain_client, server):
        with context.wrap_socket(plain_client, server_side=True) as client:
            while True:
                for source in select.select([client, server], [], [])[0]:
                    received = source.recv(65536)
                    if not received:
                        return
                    (server if source is client else client).sendall(received)

    return serve


@contextlib.contextmanager
def relay(server_port, serve):
    """Yields a port whose connections are handed to serve(client, server)."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", server_port)) as server:
                serve(self.request, server)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as listener:
        listener.daemon_threads = True
        threading.Thread(target=listener.serve_forever, args=(0.01,)).start()
        try:
            yield listener.server_address[1]
        finally:
            listener.shutdown()
