"""Prints what seeded commands give, checksums included, for comparing two systems."""

from tempfile import TemporaryDirectory

from tests.running import tuxarena_here

COMMANDS = (
    "match --json --ticks 600 --mode HOLYWAR --bot easy --bot expert --bot random",
    "match --json --ticks 300 --mode SAVETHEWORLD --bots 2",
    "match --json --ticks 300 --gametype ctf --bots 4",
    "match --json --mode TACTICS --bot basic --bot basic",
    "match --json --ticks 300 --mode MICE --bots 2",
    "convert courtyard -o there.tmx",
    "convert there.tmx -o back.map",
    "check --json there.tmx back.map",
    "match --json --ticks 300 --mode HOLYWAR --map there.tmx --bots 2",
)

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for command in COMMANDS:
            done = tuxarena_here(*command.split(), cwd=folder)
            assert done.returncode == 0, (command, done.stderr)
            print(command, done.stdout, sep="\n")
