"""The command that sets up completion in a shell."""

import click
from click import shell_completion

from avvarre.cli.output import write_output


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete commands and options.

    \b
    Set it up once, then start a new shell:
      avvarre completion bash >> ~/.bashrc
      avvarre completion zsh >> ~/.zshrc
      avvarre completion fish >> ~/.config/fish/config.fish
    """  # noqa: D301
    completer = shell_completion.get_completion_class(shell)
    assert completer
    script = completer(context.find_root().command, {}, "avvarre", "_AVVARRE_COMPLETE").source()
    if shell == "zsh":  # A new user's zsh has not loaded its completion system.
        script = script.replace(
            "    compdef ", "    (( $+functions[compdef] )) || { autoload -U compinit; compinit; }\n    compdef "
        )
    elif shell == "fish":  # click's script would end a description at its first comma.
        script = script.replace('string split ","', 'string split --max 1 ","')
    write_output("-", f"\n{script.strip()}\n")
