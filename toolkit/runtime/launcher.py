"""Run a program, and write down what it used: `python -I -S launcher.py REPORT PROGRAM ARGUMENTS...`.

A program's `ru_maxrss` starts at the size of the process that started it. So it is started from here, a
process of a few megabytes, and not from one that holds a formula. Only for Linux and macOS.
"""

import os
import signal
import sys
import time

assert sys.platform != "win32"


def main(report: str, *line: str) -> None:
    with open(report, "w") as file:  # the program does not inherit it
        start = time.perf_counter()
        if (child := os.fork()) == 0:
            try:
                for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
                    signal.signal(ignored_by_python, signal.SIG_DFL)
                os.execvp(line[0], line)
            except OSError as error:
                print("errno", error.errno, file=file, flush=True)
            finally:
                os._exit(1)
        _, status, used = os.wait4(child, 0)
        seconds, cpu_seconds = time.perf_counter() - start, used.ru_utime + used.ru_stime
        print(os.waitstatus_to_exitcode(status), seconds, cpu_seconds, used.ru_maxrss, file=file)


if __name__ == "__main__":
    main(*sys.argv[1:])
