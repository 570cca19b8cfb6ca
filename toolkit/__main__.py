"""Where the command starts. Ctrl-C is seen to before the slow imports."""

from toolkit.runtime import interrupts


def main() -> None:
    interrupts.exit_at_once()
    from toolkit.cli import main

    main.main()


if __name__ == "__main__":
    main()
