"""The `avvarre` command. Hooks branch off before the command-line library is loaded."""

import sys


def main() -> None:
    """Runs the hook or the command that the process's arguments name."""
    arguments = sys.argv[1:]
    if len(arguments) >= 2 and arguments[0] == "hook" and not arguments[1].startswith("-"):
        from avvarre.lifecycle import runner

        runner.main(arguments[1], arguments[2:])

    if arguments[:1] == ["catch-up"]:
        from avvarre import database

        database.may_use_memory = False  # With nowhere to keep its result, the worker would toil for nothing.

    from avvarre.cli import main as cli

    cli.run(arguments)


if __name__ == "__main__":
    main()
