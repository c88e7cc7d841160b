"""What `tuxarena admin` and a server say to each other: one order, and its answer or an error."""

from msgspec import Struct

from tuxarena.protocol.messages import Message

ADMIN_PATH = "_admin"
TOKEN_VARIABLE = "TUXARENA_ADMIN_TOKEN"
USAGE = {
    "status": ("", "List the rooms and who is in them."),
    "say": ("TEXT", "Send a notice."),
    "kick": ("NAME [REASON]", "Remove somebody."),
    "ban": ("NAME|ADDRESS [TIME] [REASON]", "Keep out a player, or an address for good."),
    "unban": ("NAME|ADDRESS", "Lift a ban."),
    "bans": ("", "List the bans."),
    "mute": ("NAME [TIME] [REASON]", "Stop somebody's chat and votes."),
    "unmute": ("NAME", "Allow them again."),
    "mutes": ("", "List the mutes."),
    "move": ("NAME TEAM", "Put a player on another team."),
    "promote": ("NAME", "Make somebody a moderator."),
    "demote": ("NAME", "Take that role away."),
    "moderators": ("", "List the moderators."),
    "forget": ("NAME", "Delete what the database knows of a player."),
    "pause": ("", "Freeze the game."),
    "unpause": ("", "Let it go on."),
    "restart": ("", "Start the level again."),
    "map": ("MAP [MODE]", "Change the map."),
    "mode": ("MODE", "Change the mode."),
    "bots": ("N|add [N]|remove [N]", "Change the number of bots."),
    "set": ("[KEY VALUE]", "Change a room's key or option, or list them."),
    "reload": ("", "Read the config file again."),
    "open": ("ROOM [MAP [MODE]]", "Open a closed room, or a new one."),
    "close": ("ROOM", "Close a room and its copies."),
    "drain": ("", "Take nobody new, and exit once empty."),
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
