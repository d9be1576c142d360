"""Starts the real program quickly, by forking a process that has already imported it.

Imports are most of a launch and touch no saved file, so a kill among them would show nothing.
"""

import json
import os
import signal
import socket
import subprocess
import sys


class Launcher:
    def __init__(self, home):
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._parent = subprocess.Popen(
                [sys.executable, __file__, str(theirs.fileno())],
                env=os.environ | {"VOICECALLER_HOME": str(home)},
                pass_fds=[theirs.fileno()],
                # Python notes at launch whether these can seek, and the forks' are pipes.
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )

    def start(self, arguments):
        """Gives the ends of the program's input, and of its output and errors together."""
        (their_input, ours_in), (ours_out, their_output) = os.pipe(), os.pipe()
        socket.send_fds(self._socket, [json.dumps(arguments).encode()], [their_input, their_output])
        os.close(their_input)
        os.close(their_output)
        self._pid = int(self._socket.recv(100))
        return os.fdopen(ours_in, "wb", buffering=0), os.fdopen(ours_out, "rb", buffering=0)

    def kill(self):
        """Gives the program's exit status."""
        os.kill(self._pid, signal.SIGKILL)
        self._socket.send(b"reap")
        return int(self._socket.recv(100))

    def close(self):
        self._socket.close()
        self._parent.communicate()


def _serve(orders):
    import voicecaller.cli.play

    while (order := socket.recv_fds(orders, 4096, 2))[0]:
        arguments, (stdin, stdout) = json.loads(order[0]), order[1]
        if (pid := os.fork()) == 0:
            for source, target in ((stdin, 0), (stdout, 1), (stdout, 2)):
                os.dup2(source, target)
            sys.exit(voicecaller.cli.main(arguments))
        os.close(stdin)
        os.close(stdout)
        orders.send(b"%d" % pid)
        orders.recv(100)
        orders.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


if __name__ == "__main__":
    _serve(socket.socket(fileno=int(sys.argv[1])))
