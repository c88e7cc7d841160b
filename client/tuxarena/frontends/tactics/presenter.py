"""One tactics match on a screen."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from tuxarena.formats.levels import Level
from tuxarena.formats.tactics.boards import Cell
from tuxarena.formats.tactics.scripts import Scenario
from tuxarena.frontends.interface import Controls, Presenter
from tuxarena.frontends.tactics import marks
from tuxarena.frontends.tactics.animation import CommandAnimator, ShownCommand
from tuxarena.frontends.tactics.board import BoardPainter, UnitPictures
from tuxarena.frontends.tactics.camera import BoardCamera, cell_at
from tuxarena.frontends.tactics.colours import VOID
from tuxarena.frontends.tactics.panels import Sidebar, seat_to_offer
from tuxarena.frontends.tactics.selection import Selection
from tuxarena.protocol.messages import Error, Message
from tuxarena.protocol.tactics import Delegate, Fire, Played, Rematch, Sit, Step
from tuxarena.rules.tactics.position import OFFSETS, IllegalError, Position
from tuxarena.rules.tactics.turns import after
from tuxarena.rules.tactics.weapons import ON_ENEMIES
from tuxarena.scene import Camera, Point, Scene, Screen, Sound, SoundName
from tuxarena.scene.things import Thing
from tuxarena.views.feed import Feed
from tuxarena.views.tactics import View

BANNER_SECONDS = 0.9
CURSOR_MOVES = {f"cursor {direction}": offset for direction, offset in OFFSETS.items()}
ZOOMS = {"zoom in": 1, "zoom out": -1}


class TacticsPresenter(Presenter):
    """Paints the board as its commands are animated, and turns keys and clicks into commands."""

    def __init__(self, feed: Feed, level: Level[Scenario]) -> None:
        self._feed = feed
        self._scenario = level.content
        self._pictures = UnitPictures(level.content)
        self._painters: dict[int, BoardPainter] = {}
        self._played: list[Played] = []
        self._predicted: tuple[int, Position] | None = None
        """The position once the commands that were sent have been played, and their count."""
        self._pointer: Point | None = None
        self._camera: Camera | None = None
        self._just_scrolled = False
        self._observed_at = 0.0
        self._turn: tuple[int, int, bool] | None = None
        self._turn_began = 0.0

    @property
    def _view(self) -> View:
        view: View = self._feed.view()
        return view

    @cached_property
    def _animator(self) -> CommandAnimator:
        return CommandAnimator(self._view)

    @cached_property
    def _selection(self) -> Selection:
        return Selection(self._view.position)

    @cached_property
    def _board_camera(self) -> BoardCamera:
        return BoardCamera(self._view.position)

    def on_message(self, news: Message, now: float) -> None:
        if isinstance(news, Played):
            self._played.append(news)
        elif isinstance(news, Error):
            self._predicted = None

    def observe(self, now: float) -> None:
        self._observed_at = now
        animator = self._animator
        for played in self._played:
            animator.add(played)
        self._played.clear()
        if self._predicted and self._view.played >= self._predicted[0]:
            self._predicted = None

    # Input

    def press(self, action: str, controls: Controls, now: float) -> Sequence[Message]:
        if action in ("click", "look"):
            if (cell := self._pointed_cell(controls)) is None:
                return []
            self._selection.cursor = cell
        if action == "look":
            self._board_camera.centre_on(self._selection.cursor)
            return []
        if action in ("sit", "delegate", "rematch"):
            return self._seat_commands(action)
        if action in ZOOMS:
            self._board_camera.zoom(ZOOMS[action])
        elif action in CURSOR_MOVES:
            self._selection.move_cursor(self._view.position, CURSOR_MOVES[action])
        commands = self._commands("choose" if action == "click" else action)
        if action != "click":
            self._board_camera.reveal(self._selection.cursor)
        return commands

    def _seat_commands(self, action: str) -> Sequence[Message]:
        if action == "rematch":
            return [Rematch()]
        side = seat_to_offer(self._view)
        return [] if side is None else [(Sit if action == "sit" else Delegate)(side)]

    def _commands(self, action: str) -> Sequence[Message]:
        view = self._view
        played, position = self._predicted or (view.played, view.position)
        if not self._is_mine(position):
            return []
        self._selection.auto_select(position)
        commands = self._selection.press(action, position)
        # An illegal command is sent all the same, and the server says what is wrong with it.
        with suppress(IllegalError):
            if commands:
                self._predicted = played + len(commands), after(position, commands)
        return commands

    def _is_mine(self, position: Position) -> bool:
        """Whether it is the player's turn, and the screen has got as far as that turn."""
        shown = self._animator.position
        same_turn = (position.round, position.turn) == (shown.round, shown.turn)
        return same_turn and position.turn in self._view.sides and not position.over

    def _pointed_cell(self, controls: Controls) -> Cell | None:
        cell = controls.pointer and cell_at(controls.pointer)
        return cell if cell and self._view.position.on_board(cell) else None

    # The picture

    def paint(self, screen: Screen, controls: Controls, now: float) -> Scene:
        view, welcome = self._view, self._feed.welcome
        assert welcome is not None
        shown = self._animator.advance(view, now)
        position = self._animator.position
        sidebar = Sidebar(
            view,
            position,
            self._selection,
            self._pictures,
            controls.keys,
            welcome.spectator,
            screen.coarse,
        )
        playing = sidebar.my_turn and not welcome.spectator
        sounds = [*self._follow(shown, playing), *self._note_turn(position, playing, now)]
        self._point(controls, playing)
        seconds = view.seconds_left
        if seconds is not None and not view.paused:
            seconds -= now - self._observed_at
        fresh = playing and now - self._turn_began < BANNER_SECONDS
        return Scene(
            self._aim_camera(screen),
            list(self._things(self._painter(screen), position, playing, now)),
            VOID,
            status=list(sidebar.status(seconds)),
            panels=list(sidebar.panels()),
            banner=self._banner(position) if fresh else "",
            sounds=list(map(Sound, sounds)),
        )

    def _follow(self, shown: ShownCommand | None, playing: bool) -> Iterator[SoundName]:
        """Look at what another side does, and give the sound of any command."""
        if shown is None or not isinstance(shown.command, Step | Fire):
            return
        actor = shown.after.unit(shown.command.unit) or shown.before.unit(shown.command.unit)
        assert actor is not None
        if not playing:
            self._board_camera.reveal(actor.head)
        if not playing and self._pointer is None:
            self._selection.cursor = actor.head
        if isinstance(shown.command, Step):
            yield "pickup" if shown.after.scores != shown.before.scores else "step"
        elif len(shown.after.units) < len(shown.before.units):
            yield "explosion"
        elif shown.command.at:
            yield "hit" if actor.weapons[shown.command.weapon].type in ON_ENEMIES else "powerup"

    def _note_turn(self, position: Position, playing: bool, now: float) -> Iterator[SoundName]:
        if self._turn != (position.round, position.turn, playing):
            self._turn, self._turn_began = (position.round, position.turn, playing), now
            if playing:
                yield "chime"

    def _point(self, controls: Controls, playing: bool) -> None:
        position = self._predicted[1] if self._predicted else self._view.position
        if playing and self._is_mine(position) and self._selection.auto_select(position):
            self._board_camera.reveal(self._selection.cursor)
        if controls.pointer not in (None, self._pointer):
            self._pointer = controls.pointer
            # Scrolling moves the world under a mouse at rest.
            if not self._just_scrolled:
                self._selection.cursor = self._pointed_cell(controls) or self._selection.cursor

    def _aim_camera(self, screen: Screen) -> Camera:
        before, self._camera = self._camera, self._board_camera.camera(screen)
        self._just_scrolled = before not in (None, self._camera)
        return self._camera

    def _banner(self, position: Position) -> str:
        what = "Deploy your units" if position.deploying else "Your turn"
        shared = len(self._view.sides) > 1
        return f"{what}, {self._view.seats[position.turn].name}" if shared else what

    def _painter(self, screen: Screen) -> BoardPainter:
        pixels = self._board_camera.terminal_cell(screen) if screen.coarse else 0
        if pixels not in self._painters:
            colours = [side.colour for side in self._scenario.sides]
            self._painters[pixels] = BoardPainter(colours, self._pictures, pixels)
        return self._painters[pixels]

    def _things(
        self, painter: BoardPainter, position: Position, playing: bool, now: float
    ) -> Iterator[Thing]:
        shown = self._animator.animation
        yield from painter.ground(position)
        if playing:
            yield from marks.under_units(painter, position, self._selection)
        yield from painter.credits(position)
        for unit in position.units:
            yield from painter.unit(position, unit, marks.sliding_head(painter, shown, unit, now))
        if playing:
            yield from marks.over_units(painter, position, self._selection)
        yield from marks.shot(painter, shown, now)
        if playing or self._pointer or self._view.sides:
            yield from marks.cursor(painter, self._selection.cursor)
