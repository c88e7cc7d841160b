"""What `tuxarena admin` and a server say to each other: one order, and its answer or an error."""

from msgspec import Struct

from tuxarena.protocol.messages import Message

ADMIN_PATH = "_admin"
TOKEN_VARIABLE = "TUXARENA_ADMIN_TOKEN"
USAGE = {
    "status": ("", "List the rooms and who is in them."),
    "say": ("TEXT", "Show a notice to the players."),
    "kick": ("NAME [REASON]", "Remove a player, who may join again."),
    "ban": ("NAME|ADDRESS [TIME] [REASON]", "Ban a player, or ban an address with no TIME."),
    "unban": ("NAME|ADDRESS", "Lift a ban."),
    "bans": ("", "List the bans."),
    "mute": ("NAME [TIME] [REASON]", "Stop somebody's chat and votes."),
    "unmute": ("NAME", "Lift a mute."),
    "mutes": ("", "List the mutes."),
    "move": ("NAME TEAM", "Put a player on another team."),
    "promote": ("NAME", "Make somebody a moderator."),
    "demote": ("NAME", "Take away the moderator's role."),
    "moderators": ("", "List the moderators."),
    "forget": ("NAME", "Delete what the database knows of a player."),
    "pause": ("", "Pause the game."),
    "unpause": ("", "Resume the game."),
    "restart": ("", "Start the level again."),
    "map": ("MAP [MODE]", "Change the map."),
    "mode": ("MODE", "Change the mode."),
    "bots": ("N|add [N]|remove [N]", "Change the number of bots."),
    "set": ("[KEY VALUE]", "Change a setting, or list the settings."),
    "reload": ("", "Read the config file again."),
    "open": ("ROOM [MAP [MODE]]", "Open a closed room, or a new one."),
    "close": ("ROOM", "Close a room and its copies."),
    "drain": ("", "Refuse new players, and exit once all have left."),
}
"""Each command's arguments and purpose."""


class Order(Message, tag="admin", frozen=True):
    token: str
    words: tuple[str, ...]
    room: str = ""


class AnswerTable(Struct, frozen=True):
    name: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str | int, ...], ...]


class Answer(Message, tag="answer", frozen=True):
    text: str = ""
    tables: tuple[AnswerTable, ...] = ()
