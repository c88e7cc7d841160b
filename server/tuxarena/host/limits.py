"""How long the host waits, and how much it lets a client do."""

from dataclasses import dataclass

MAX_REQUEST_BYTES = 16 * 2**10
MAX_UNSENT_BYTES = 256 * 2**10
MAX_MESSAGES_IN_WINDOW = 3000
MAX_SPECTATORS = 64


@dataclass(frozen=True, slots=True)
class Timings:
    """Every duration, so that a test can shrink it."""

    check_seconds: float = 0.25
    """How often the deadlines below are checked."""
    hello_seconds: float = 5
    message_window_seconds: float = 10
    ping_seconds: float = 5
    probe_seconds: float = 2
    """For a client to answer a ping, when another has come with its key."""
    silence_seconds: float = 20
    stall_seconds: float = 10
    linger_seconds: float = 1
    """For a client to read the last that we sent and close its end."""
    grace_seconds: float = 30
    spare_room_seconds: float = 10
    vote_seconds: float = 60
    voted_out_seconds: float = 300
    bot_start_seconds: float = 30
    watch_seconds: float = 0.1
    read_turn_seconds: float = 0.25
    """How long one room's reading of a level keeps the others' waiting."""
    read_seconds: float = 30
    build_seconds: float = 60
    """For a level's digest or preview."""
    rebuild_seconds: float = 10
    """After one of those could not be built."""
    hook_seconds: float = 2
    """For one call into a game type's file."""
    first_hook_seconds: float = 20
    """The same at the start, when the file may be importing large libraries."""
    retry_seconds: float = 2
    """After a save or a ban could not be written."""
    bans_seconds: float = 0.5
    """Between looks at the file of bans, and the longest that a join waits for one."""
    authority_seconds: float = 1
    """Between looks at the database, for roles and sanctions from other nodes."""
    join_read_seconds: float = 2
    """The longest that a join waits for the database."""
    query_seconds: float = 5
    """The same for anything else."""
    tidy_seconds: float = 3600
    certificate_seconds: float = 60
    renewal_seconds: float = 1
    entry_seconds: float = 10
    directory_timeout_seconds: float = 1
    shutdown_seconds: float = 4
