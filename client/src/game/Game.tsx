import { useEffect, useEffectEvent, useRef, useState, type CSSProperties } from "react";
import type { GameState, Move, Square } from "../api/client";
import { Board, type BoardHandle } from "../board/Board";
import { boardReader, CLOSED, type CellData } from "../board/gameData";
import type { Action } from "../board/mouse";
import { ShareDialog } from "../dialogs/ShareDialog";
import { useKeys } from "../keys";
import { recall, remember } from "../storage";
import { Icon } from "../theme/Icon";
import { awaitedCells, hasBegun, isPaused, spotOf, squareOf, withPendingFlags } from "./expected";
import "./game.css";
import { GameInfo } from "./GameInfo";
import { narrate } from "./narration";
import { Panel } from "./Panel";
import { Tool } from "./Tool";
import { useBot } from "./useBot";
import { useCursorKeys } from "./useCursorKeys";
import { useHelp } from "./useHelp";
import { useQueue } from "./useQueue";

const OFFLINE = "Connection lost. Your moves are kept, and play goes on when it returns.";
const BOT_PLAYS = "The bot is playing. Choose Bot again to stop it.";
const SWAPPED = { open: "flag", flag: "open", chord: "chord" } as const;
/** No wider board fits a phone, so it may as well scroll with cells that suit a finger. */
const PHONE_COLUMNS = 16;

export interface GameProps {
  height: number;
  width: number;
  mines: number;
  /** Makes the game on the server. The board takes clicks meanwhile. */
  start: () => Promise<GameState>;
  /** The game, if it exists already. */
  resumed?: GameState;
  takesFocus?: boolean;
  onNewGame: () => void;
  onLeaderboard?: (game: GameState) => void;
  onReview?: (game: GameState) => void;
}

/** One game. For the next, give it a new `key`. */
export function Game({
  height,
  width,
  mines,
  start,
  resumed,
  takesFocus,
  onNewGame,
  onLeaderboard,
  onReview,
}: GameProps) {
  const [queue, { game, pending, receivedAt, isConnected, fault }] = useQueue({
    game: resumed,
    start,
  });
  const board = useRef<BoardHandle>(null);
  const lastSquare = useRef<Square>(null);
  const [readBoard] = useState(boardReader);
  const [notice, setNotice] = useState<string | null>(null);
  const [spoken, setSpoken] = useState({ text: "", count: 0 });
  const [link, setLink] = useState<string | null>(null);
  const [isSwapped, setSwapped] = useState(() => recall("swapped") === true);
  const help = useHelp(queue, game, tell);
  const bot = useBot(queue, help.ask, (cell, guess) => {
    board.current?.show(spotOf(cell));
    if (guess) announce(guess.brief);
  });
  const advice = bot.isPlaying ? bot.guess : help.advice;

  const gameStatus = game?.status ?? "playing";
  const isPlaying = gameStatus === "playing";
  const paused = isPaused(game, pending);
  const isSearching = game?.no_guess && !hasBegun(game) && pending.length > 0;
  const blank = Array<string>(height).fill(CLOSED.repeat(width));
  const { lines, planted } = withPendingFlags(game?.board ?? blank, isPlaying ? pending : []);
  const gameData = readBoard(paused ? blank : lines);
  const mineCount = (game?.flags_left ?? mines) - planted;

  /** The count makes a screen reader say the same words again. */
  function announce(text: string) {
    if (text) setSpoken(({ count }) => ({ text, count: count + 1 }));
  }

  function tell(text: string) {
    setNotice(text);
    announce(text);
  }

  function send(move: Move) {
    setNotice(null);
    queue.push(move);
  }

  function play(action: Action, cell: CellData) {
    if (paused) return switchPause();
    if (!isPlaying) return;
    lastSquare.current = squareOf(cell);
    send({ action, cell: squareOf(cell) });
  }

  function switchPause() {
    bot.stop();
    if (!isPlaying || !hasBegun(game)) return tell("The clock is not running.");
    if (game?.ranked) return tell("A ranked game's clock never stops.");
    send({ action: paused ? "resume" : "pause" });
    announce(paused ? "Resumed." : "Paused.");
    if (paused) board.current?.focus();
  }

  async function showHint() {
    if (!isPlaying) return tell("The game is over.");
    if (paused) switchPause();
    bot.stop();
    setNotice(null);
    const found = await help.askForHint(lastSquare.current);
    if (found?.cell) board.current?.focus(spotOf(found.cell));
    if (found) announce(found.brief);
  }

  function switchBot() {
    if (!isPlaying) return tell("The game is over. Start another to watch the bot.");
    if (paused) switchPause();
    setNotice(null);
    announce(bot.isPlaying ? "The bot has stopped." : BOT_PLAYS);
    if (bot.isPlaying) bot.stop();
    else bot.start();
  }

  function switchOdds() {
    if (!isPlaying && !help.wantsOdds) return tell("The game is over.");
    setNotice(null);
    announce(help.wantsOdds ? "Odds hidden." : "Each closed cell now tells its odds.");
    help.switchOdds();
  }

  function switchSwap() {
    remember("swapped", !isSwapped);
    setSwapped(!isSwapped);
  }

  const hint = () => void showHint();
  const undo = () => send({ action: "undo" });
  // Before the first opening there is no board to share, and asking would only cost the ranking.
  const share = () =>
    hasBegun(game) || !isPlaying
      ? void help.askForLink().then(setLink)
      : tell("Open a cell first.");
  const review = () => (game?.ending ? onReview?.(game) : tell("A game is reviewed once it ends."));
  useKeys({
    review,
    hint,
    odds: switchOdds,
    bot: switchBot,
    undo,
    pause: switchPause,
    share,
    new: onNewGame,
  });
  useCursorKeys(board, gameData, play, announce);

  const onAnswer = useEffectEvent((before: GameState, after: GameState) => {
    if (after.notice) setNotice(after.notice);
    // The bot moves faster than anyone can listen.
    if (!bot.isPlaying || after.ending || after.notice) announce(narrate(before, after));
  });
  useEffect(() => {
    let before = queue.getState().game;
    return queue.subscribe(() => {
      const after = queue.getState().game;
      if (before && after && after !== before) onAnswer(before, after);
      before = after;
    });
  }, [queue]);

  useEffect(() => {
    if (takesFocus) board.current?.focus();
  }, [takesFocus]);

  const oddsNote =
    help.odds &&
    `Each cell's ${help.areOddsExact ? "" : "estimated "}chance of a mine, in percent.`;
  return (
    <section
      className={width > PHONE_COLUMNS ? "game is-wide" : "game"}
      aria-label="Game"
      data-status={gameStatus}
      style={{ "--rows": height, "--cols": width } as CSSProperties}
    >
      <GameInfo
        gameStatus={gameStatus}
        mineCount={mineCount}
        ms={game?.ms ?? 0}
        runningSince={game?.clock_running ? receivedAt : null}
        onNewGame={onNewGame}
      />
      <div className={paused ? "field is-paused" : isSearching ? "field is-searching" : "field"}>
        <Board
          ref={board}
          gameData={gameData}
          marks={paused ? undefined : bot.isPlaying ? bot.marks : help.marks}
          odds={paused ? undefined : help.odds}
          pressed={isPlaying ? awaitedCells(gameData, pending) : undefined}
          showsAxes={Boolean(advice) || gameStatus === "lost"}
          onAction={
            isPlaying
              ? (action, cell) =>
                  play(isSwapped && !cell.isRevealed ? SWAPPED[action] : action, cell)
              : undefined
          }
        />
        {paused && (
          <button className="resume primary" onClick={switchPause}>
            <Icon name="play" />
            Resume
          </button>
        )}
      </div>
      <Panel
        game={game}
        onLeaderboard={onLeaderboard}
        proof={paused || notice ? null : advice}
        warning={isConnected ? fault : OFFLINE}
        message={
          paused
            ? "Paused. The clock stands still."
            : (notice ?? advice?.brief ?? (bot.isPlaying ? BOT_PLAYS : oddsNote) ?? null)
        }
      />
      <div className="tools" role="group" aria-label="Tools">
        <Tool label="Tap to flag" icon="flag" isOn={isSwapped} onClick={switchSwap} />
        {isPlaying ? (
          <Tool label="Hint" icon="hint" command="hint" onClick={hint} />
        ) : (
          <Tool label="Review" icon="review" command="review" isOffered onClick={review} />
        )}
        <Tool
          label="Odds"
          icon="odds"
          command="odds"
          isOn={help.wantsOdds}
          isIdle={!isPlaying}
          onClick={switchOdds}
        />
        <Tool
          label="Bot"
          icon="bot"
          command="bot"
          isOn={bot.isPlaying}
          isIdle={!isPlaying}
          onClick={switchBot}
        />
        <Tool
          label="Undo"
          icon="undo"
          command="undo"
          isIdle={gameStatus === "won"}
          onClick={undo}
        />
        <Tool
          label="Pause"
          icon="pause"
          command="pause"
          isOn={paused}
          isIdle={!isPlaying || game?.ranked !== false}
          onClick={switchPause}
        />
        <Tool label="Share" icon="share" command="share" onClick={share} />
      </div>
      <div className="visually-hidden" role="status" aria-live="polite">
        <span key={spoken.count}>{spoken.text}</span>
      </div>
      {link && <ShareDialog link={link} onClose={() => setLink(null)} />}
    </section>
  );
}
