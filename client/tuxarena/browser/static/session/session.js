// One stay in a room: joins a source of messages to a game's presenter and to the screen.

import { CommunityMenus } from "../community/menus.js";
import { closeDialog, element } from "../dom.js";
import { loadGame, useStylesheetOf } from "../game.js";
import { Controls } from "../input/controls.js";
import { TouchControls } from "../input/touch.js";
import { Speaker } from "../sound.js";
import { Failure } from "../source.js";
import { Stage } from "../stage.js";
import { ChatBox } from "./chat.js";
import { Hud } from "./hud.js";
import { Layout } from "./layout.js";
import { LevelLoader } from "./level.js";
import { MessageLog } from "./log.js";
import { COMMON_ACTIONS, Menu } from "./menu.js";
import { roundChoices } from "./round.js";
import { Scoreboard } from "./scoreboard.js";
import { Spectator } from "./spectator.js";

/** @import { Game, Message } from "../game.js" */
/** @import { Source } from "../source.js" */

/** After a longer stall, the ticks that were missed are dropped. */
const MOST_TICKS_A_FRAME = 3;

/**
 * Shows a source's game in `parent` until the player leaves. Throws a Failure if it ends otherwise.
 * @type {(source: Source, parent: HTMLElement) => Promise<void>}
 */
export async function runSession(source, parent) {
  const stop = new AbortController();
  parent.replaceChildren(
    element("p", { class: "starting" }, "Loading the game", element("progress")),
  );
  try {
    const game = await loadGame(source.welcome.game).catch(() => {
      throw new Failure("The game did not load. Check your connection, and reload the page.");
    });
    useStylesheetOf(source.welcome.game);
    await new Promise((resolve, reject) => {
      const ending = { leave: () => resolve(undefined), fail: reject, signal: stop.signal };
      new Session(source, game, ending).start(parent);
    });
  } finally {
    stop.abort();
    source.close();
    closeDialog();
  }
}

class Session {
  #stage = new Stage();
  #speaker = new Speaker();
  #log = new MessageLog(this.#speaker, () => this.#source.welcome.you);
  #hud = new Hud(this.#log);
  #chatBox = new ChatBox((text) => this.#say(text));
  /** @type {LevelLoader | null} */
  #level = null;
  #nextTickAt = 0;
  #source;
  #game;
  #ending;
  #scoreboard;
  #controls;
  #touch;
  #spectator;
  #community;
  #menu;
  #layout;

  /**
   * @param {Source} source
   * @param {Game} game
   * @param {{leave: () => void, fail: (error: unknown) => void, signal: AbortSignal}} ending
   */
  constructor(source, game, ending) {
    this.#source = source;
    this.#game = game;
    this.#ending = ending;
    this.#scoreboard = new Scoreboard(source);
    const scores = () => this.#scoreboard.scores;
    const controls = new Controls(this.#stage.canvas, {
      onPress: (action) => this.#press(action),
      onIdle: () => this.#tick(source.now()),
      signal: ending.signal,
    });
    const isWatching = source.welcome.spectator || !source.live;
    const spectator = isWatching ? new Spectator(source, this.#stage, controls, scores) : null;
    const { chat: _, "team-chat": __, ...withoutChat } = COMMON_ACTIONS;
    const common = source.live ? COMMON_ACTIONS : withoutChat;
    const actions = [common, spectator?.actions ?? game.actions, source.actions ?? {}];
    controls.bind(actions);
    this.#controls = controls;
    this.#spectator = spectator;
    this.#touch = new TouchControls(controls);
    const touchHelp = spectator?.touchHelp ?? game.touchHelp;
    const press = (/** @type {string} */ action) => this.#press(action);
    const choices = () =>
      roundChoices(this.#ownScore(), this.#scoreboard.teams, this.#level?.state?.status);
    const { leave } = ending;
    const community = new CommunityMenus(source);
    this.#community = community;
    this.#menu = new Menu({ source, actions, touchHelp, scores, choices, community, press, leave });
    this.#layout = new Layout(
      {
        source,
        spectator,
        canvas: this.#stage.canvas,
        touch: this.#touch.element,
        chatBox: this.#chatBox.element,
        scoreboard: this.#scoreboard.element,
        hud: this.#hud,
        log: this.#log,
      },
      (action) => {
        if (action === "scores") this.#scoreboard.pinned = !this.#scoreboard.pinned;
        else this.#press(action);
      },
      leave,
    );
  }

  /** @param {HTMLElement} parent */
  start(parent) {
    const { signal, fail } = this.#ending;
    parent.replaceChildren(this.#layout.element);
    signal.addEventListener("abort", () => this.#level?.close());
    this.#log.onMessage({ type: "notice", kind: "server", text: this.#menu.basicHelp() });
    this.#source.start((message) => this.#receive(message), fail);
    const frame = () => {
      if (signal.aborted) return;
      try {
        this.#frame();
        requestAnimationFrame(frame);
      } catch (error) {
        fail(error);
      }
    };
    frame();
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "level") this.#beginLevel(message);
    else this.#level?.onMessage(message);
    if (message.type === "state" || this.#community.takes(message)) return;
    if (message.type === "result") this.#speaker.play("fanfare");
    if (message.type === "welcome" && message.game !== this.#layout.element.dataset.game) {
      this.#ending.fail(new Failure("The room now holds another game. Join it again."));
    }
    for (const part of [this.#log, this.#scoreboard, this.#menu, this.#spectator]) {
      part?.onMessage(message);
    }
  }

  /** @param {Message} level */
  #beginLevel(level) {
    const source = this.#source;
    this.#level?.close();
    const loader = new LevelLoader(source.welcome.game, level, () => source.now());
    this.#level = loader;
    const loading = loader.load((digest) => {
      this.#hud.clear();
      this.#touch.clear();
      this.#stage.resize();
      this.#speaker.effects = digest.sounds;
      return this.#game.present({
        welcome: source.welcome,
        level,
        digest,
        playing: !this.#spectator,
        scores: () => this.#scoreboard.scores,
        teams: () => this.#scoreboard.teams,
        send: (message) => source.send(message),
        stage: this.#stage,
        hud: this.#hud,
        controls: this.#controls,
        touch: this.#touch,
        speaker: this.#speaker,
      });
    });
    loading.catch((error) => {
      // A server that went away during the download will name the level again.
      if (this.#level === loader && !source.reconnecting) this.#ending.fail(error);
    });
  }

  /** @param {string} text */
  #say(text) {
    if (!this.#community.takesChat(text)) this.#source.send({ type: "chat", text });
  }

  #frame() {
    const source = this.#source;
    this.#stage.resize();
    source.advance?.(Boolean(this.#level?.presenter));
    const now = source.now();
    const presenter = this.#level?.presenter;
    if (!this.#controls.hasFocus) this.#controls.releaseAll();
    if (presenter) {
      this.#spectator?.update(presenter);
      if (!this.#spectator) this.#tickIfDue(now);
      presenter.paint(now);
      source.paint?.(this.#stage, presenter);
    }
    if (source.reconnecting) this.#scoreboard.pinned = false;
    this.#scoreboard.update(source.welcome.you, this.#controls.held("scores"));
    if (this.#spectator || !presenter) this.#controls.endTick();
    const ownBanner = this.#level?.state?.paused ? "Paused" : presenter ? this.#hud.banner : "";
    const banner = source.banner() || (this.#scoreboard.element.hidden ? ownBanner : "");
    if (banner) this.#log.withdraw(banner);
    this.#layout.update(this.#level, banner, source);
  }

  /** @param {number} now */
  #tickIfDue(now) {
    const seconds = 1 / this.#source.welcome.tick_rate;
    if (now - this.#nextTickAt > MOST_TICKS_A_FRAME * seconds) this.#nextTickAt = now;
    for (; this.#nextTickAt <= now; this.#nextTickAt += seconds) this.#tick(this.#nextTickAt);
  }

  /** @param {number} now */
  #tick(now) {
    if (!this.#spectator) this.#level?.presenter?.tick?.(now);
    this.#controls.endTick();
  }

  #ownScore() {
    if (this.#spectator) return undefined;
    return this.#scoreboard.scores.find(({ id }) => id === this.#source.welcome.you);
  }

  /** @param {string} action */
  #press(action) {
    const source = this.#source;
    if (source.actions?.[action]) source.press?.(action);
    else if (action === "chat" || action === "team-chat") {
      this.#chatBox.open(Boolean(this.#ownScore()?.team), action === "team-chat");
    } else if (action === "scores") this.#scoreboard.pinned = false;
    else if (action in COMMON_ACTIONS) this.#menu.press(action);
    else if (this.#spectator) this.#spectator.press(action);
    else this.#level?.presenter?.press?.(action, source.now());
  }
}
