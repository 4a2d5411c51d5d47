import { useEffect, useEffectEvent, useState } from "react";
import {
  api,
  ApiError,
  messageOf,
  type GameState,
  type Moment,
  type NewGame,
  type Visit,
} from "../api/client";
import { whenFree } from "../game/useHelp";
import { remember } from "../storage";
import { choiceOf, FIRST_CHOICE, linkedChoice, parseShared, savedChoice } from "./choice";

const RETRY_MS = 1000;

/** The game on the table. Each has its own `key`. */
interface Deal {
  key: number;
  choice: NewGame;
  start: () => Promise<GameState>;
  resumed?: GameState;
  takesFocus: boolean;
}

const linkedBoard = () =>
  new URLSearchParams(location.search).has("board") ? location.search : null;

/** Decides which game is played: a shared one, the running one, or a new one. */
export function useTable() {
  const [visit, setVisit] = useState<Visit | null>(null);
  const [trouble, setTrouble] = useState<string | null>(null);
  const [firstVisit] = useState(() => patientVisit(setTrouble));
  // A newcomer plays at once. Anyone else waits a moment, since a game may be running.
  const [deal, setDeal] = useState<Deal | null>(() => {
    if (savedChoice() || linkedBoard() || linkedChoice()) return null;
    let isFirstTry = true;
    async function start() {
      // A new game would hide the running one, which is about to take this one's place.
      if (isFirstTry && (await firstVisit).game) throw new Error("Resuming your game.");
      isFirstTry = false;
      return api.startGame(FIRST_CHOICE);
    }
    return { key: 0, choice: FIRST_CHOICE, start, takesFocus: false };
  });

  function lay(
    choice: NewGame,
    takesFocus: boolean,
    resumed?: GameState,
    start = () => api.startGame(choice),
  ) {
    setDeal((last) => ({ key: (last?.key ?? 0) + 1, choice, start, resumed, takesFocus }));
    if (takesFocus) setTrouble(null);
  }

  function play(choice: NewGame, game?: GameState) {
    remember("choice", choice);
    lay(choice, true, game);
  }

  async function playShared(text: string, takesFocus = true) {
    const { code, mode } = parseShared(text);
    const start = () => api.startShared(code, mode);
    const game = await start();
    lay(choiceOf(game), takesFocus, game, start);
  }

  async function playDaily() {
    const game = await api.startDaily();
    lay(choiceOf(game), true, game, api.startDaily);
  }

  async function playOn(moment: Moment) {
    const start = () => whenFree(() => api.playOn(moment));
    const game = await start();
    lay(choiceOf(game), true, game, start);
  }

  const begin = useEffectEvent(async (found: Visit) => {
    const [link, choice] = [linkedBoard(), savedChoice() ?? FIRST_CHOICE];
    setVisit(found);
    remember("choice", choice);
    const asked = linkedChoice();
    if (link || asked) {
      // A reload should resume the game, not start it again.
      history.replaceState(null, "", "/");
      try {
        if (link) return await playShared(link, false);
        if (asked) return lay(asked, false, await api.startGame(asked));
      } catch (fault) {
        setTrouble(`That link cannot be played. ${messageOf(fault)}`);
      }
    }
    if (found.game) lay(choiceOf(found.game), false, found.game);
    else if (!deal) lay(choice, false);
  });
  useEffect(() => void firstVisit.then((found) => begin(found)), [firstVisit]);

  return { visit, setVisit, trouble, deal, play, playShared, playDaily, playOn };
}

async function patientVisit(report: (trouble: string | null) => void): Promise<Visit> {
  for (;;) {
    try {
      const visit = await api.visit();
      report(null);
      return visit;
    } catch (fault) {
      report(messageOf(fault));
      if (!(fault instanceof ApiError && fault.isPassing)) throw fault;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
