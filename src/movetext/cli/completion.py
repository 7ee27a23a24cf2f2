"""`movetext completion`, and the values that a shell may offer."""

from __future__ import annotations

import click
from click.shell_completion import CompletionItem, get_completion_class

_FILES = ("INPUT", "PAGE", "FILE", "COPY")


class _Offered(click.types.StringParamType):
    """Text whose kind, as the help names it, says what to offer."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        from movetext.notation.languages import LANGUAGES

        if self.kind in _FILES:
            return [CompletionItem(incomplete, type="file")]
        words = {
            "CODE": {row.code: row.name for row in LANGUAGES.values()},
            "SITE": {"lichess": "Lichess", "chesscom": "Chess.com"},
        }.get(self.kind, {})
        return [
            CompletionItem(word, help=name) for word, name in words.items() if word.startswith(incomplete)
        ]


def offer_values(command: click.Command) -> None:
    for parameter in command.params:
        if parameter.type is click.STRING:
            kind = "SITE" if command.name == "fetch" and parameter.name == "site" else parameter.metavar
            parameter.type = _Offered((kind or parameter.human_readable_name).strip("[]."))


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(context: click.Context, shell: str) -> int:
    """Print the script that lets a shell complete with Tab.

    \b
    bash, in ~/.bashrc:              eval "$(movetext completion bash)"
    zsh, in ~/.zshrc after compinit: eval "$(movetext completion zsh)"
    fish, in its config.fish:        movetext completion fish | source
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(context.find_root().command, {}, "movetext", "_MOVETEXT_COMPLETE").source())
    return 0
