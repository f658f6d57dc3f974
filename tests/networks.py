"""A school's network in small: two machines joined by a cable, and a load balancer."""

import itertools
import select
import socket
import socketserver
import subprocess
import threading
from contextlib import contextmanager, suppress

from tests.helpers import need, program, running

SERVER_ADDRESS, LEARNER_ADDRESS = "192.0.2.1", "192.0.2.2"
_HOLD_OPEN = "sh", "-c", "echo ready; exec sleep infinity"


@contextmanager
def _namespace(*unshare):
    with running(*unshare, "--net", *_HOLD_OPEN, stdout=subprocess.PIPE) as holder:
        need(holder.stdout.readline(), "network namespaces")
        yield holder.pid, [program("nsenter"), f"--target={holder.pid}", "--user", "--net", "--preserve-credentials"]


@contextmanager
def two_machines():
    """The commands that run a program on each. They reach nothing else, and this machine's own network is untouched."""
    with (
        _namespace(program("unshare"), "--map-root-user") as (_, server),
        _namespace(*server, "unshare") as (learner_pid, learner),
    ):
        cable = f"link add eth0 type veth peer name eth0 netns {learner_pid}"
        subprocess.run([*server, program("ip"), *cable.split()], check=True)
        for machine, address in ((server, SERVER_ADDRESS), (learner, LEARNER_ADDRESS)):
            steps = f"address add {address}/24 dev eth0\nlink set eth0 up\nlink set lo up\n"
            subprocess.run([*machine, program("ip"), "-batch", "-"], input=steps, text=True, check=True)
        yield server, learner


@contextmanager
def load_balancer(ports):
    """Its port. Each connection goes to the next of `ports` that answers."""
    connections = itertools.count()

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            first = next(connections) % len(ports)
            for port in ports[first:] + ports[:first]:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
                    other_end = {server: self.request, self.request: server}
                    while data := (end := select.select(other_end, [], [])[0][0]).recv(65536):
                        other_end[end].sendall(data)
                    return

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as balancer:
        balancer.daemon_threads = True
        threading.Thread(target=balancer.serve_forever, daemon=True).start()
        yield balancer.server_address[1]
        balancer.shutdown()
