"""run.py"""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

SLOW_TO_STOP = """
import sys, time
try:
    print("running", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(0.6)
    sys.exit(7)
"""


@pytest.mark.skipif(os.name == "nt", reason="It signals a process group, as a console does")
def test_where_it_cannot_exec_ctrl_c_lets_the_bot_finish_stopping():
    script = "import run, sys; sys.exit(run.wait_for([sys.executable, '-c', sys.argv[1]]))"
    with subprocess.Popen(
        [sys.executable, "-c", script, SLOW_TO_STOP],
        cwd=Path(__file__).parents[1],
        stdout=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as runner:
        runner.stdout.readline()
        os.killpg(runner.pid, signal.SIGINT)
        assert runner.wait() == 7
