import { api, type BombermanGame } from "../api/client";
import { MoveQueue } from "../api/moveQueue";

/** One game: its layout, and the queue that takes its moves to the server. */
export class Round {
  readonly queue: MoveQueue;

  constructor(public dealt: BombermanGame) {
    // The server clears away a game that lay untouched for long, and then deals another.
    const start = async () => (this.dealt = await api.startBomberman()).game;
    this.queue = new MoveQueue({ game: dealt.game, start });
  }
}
