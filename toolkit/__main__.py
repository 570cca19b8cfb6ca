"""Where the command starts. Ctrl-C is seen to before the slow imports."""

import gc

from toolkit.runtime import interrupts


def main() -> None:
    interrupts.exit_at_once()
    # What the imports make lasts as long as the process, so the collector need never look at it.
    gc.disable()
    from toolkit.cli import main

    gc.freeze()
    gc.enable()
    main.main()


if __name__ == "__main__":
    main()
